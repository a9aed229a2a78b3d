package flight

type point struct{ x, y int64 }

func (p point) add(q point) point   { return point{p.x + q.x, p.y + q.y} }
func (p point) sub(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) times(n int64) point { return point{p.x * n, p.y * n} }
func (p point) min(q point) point   { return point{min(p.x, q.x), min(p.y, q.y)} }
func (p point) max(q point) point   { return point{max(p.x, q.x), max(p.y, q.y)} }
func (p point) dot(q point) int64   { return p.x*q.x + p.y*q.y }
func (p point) cross(q point) int64 { return p.x*q.y - p.y*q.x }
func (p point) abs() point          { return p.max(p.times(-1)) }
func both(n int64) point            { return point{n, n} }

// axis returns the shortest vector along the same line as p, which is not zero. Opposite vectors have the same one.
func (p point) axis() point {
	a, b := p.abs().x, p.abs().y
	for b != 0 {
		a, b = b, a%b
	}
	if p.x < 0 || p.x == 0 && p.y < 0 {
		a = -a
	}
	return point{p.x / a, p.y / a}
}

// floorDiv rounds the quotient down. The divisor must be positive.
func floorDiv(a, b int64) int64 {
	if a < 0 {
		a -= b - 1
	}
	return a / b
}

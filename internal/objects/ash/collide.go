package ash

import (
	"image"
	"math"
)

// A Piece is a cluster that recurs, in its place.
type Piece struct {
	*cluster
	at image.Point // of the first cell of the first phase
}

// A course is a box that moves at a steady speed and always holds a piece.
// Each field has a value for x and one for y.
type course struct {
	low, high, speed [2]float64
}

func (p Piece) course() course {
	c := course{low: [2]float64{math.Inf(1), math.Inf(1)}, high: [2]float64{math.Inf(-1), math.Inf(-1)}}
	period := float64(len(p.Phases))
	c.speed = [2]float64{float64(p.Shift.X) / period, float64(p.Shift.Y) / period}
	for t, phase := range p.Phases {
		box := phase.Bounds().Add(p.at)
		for axis, ends := range [2][2]int{{box.Min.X, box.Max.X}, {box.Min.Y, box.Max.Y}} {
			travelled := c.speed[axis] * float64(t)
			c.low[axis] = min(c.low[axis], float64(ends[0])-travelled)
			c.high[axis] = max(c.high[axis], float64(ends[1])-travelled)
		}
	}
	return c
}

// encounter returns the stretch of the future in which two courses are close.
// It is empty if from > to, and to is infinite if they travel together.
func (a course) encounter(b course) (from, to float64) {
	const margin = 2 // covers cells two apart, with a cell to spare for rounding
	from, to = 0, math.Inf(1)
	for axis := range 2 {
		least, most := b.low[axis]-a.high[axis]-margin, b.high[axis]-a.low[axis]+margin
		if gain := a.speed[axis] - b.speed[axis]; gain != 0 {
			from, to = max(from, min(least/gain, most/gain)), min(to, max(least/gain, most/gain))
		} else if least > 0 || most < 0 {
			return 1, 0
		}
	}
	return from, to
}

// maxEncounter is the longest encounter, in generations, that is examined.
// A longer one is taken for a collision.
const maxEncounter = 1 << 16

// collide reports whether a ship will ever come within reach of another piece.
func collide(pieces []Piece, r reach) bool {
	courses := make([]course, len(pieces))
	for i, p := range pieces {
		courses[i] = p.course()
	}
	for i, ship := range pieces {
		if !ship.moves() {
			continue
		}
		for j, other := range pieces {
			if j <= i && other.moves() {
				continue
			}
			from, to := courses[i].encounter(courses[j])
			if math.IsInf(to, 1) {
				to = float64(LCM(len(ship.Phases), len(other.Phases)))
			}
			if from <= to && (to-from > maxEncounter || meet(ship, other, r, int(from), int(to)+1)) {
				return true
			}
		}
	}
	return false
}

// meet reports whether two pieces come within reach in any of the given generations.
func meet(a, b Piece, r reach, from, to int) bool {
	for t := from; t <= to; t++ {
		phaseA, atA := a.After(t)
		phaseB, atB := b.After(t)
		for _, cell := range phaseA {
			if phaseB.reaches(cell.Add(atA).Sub(atB), r) {
				return true
			}
		}
	}
	return false
}

// After returns a piece's phase after t generations, and where it then lies.
func (p Piece) After(t int) (Shape, image.Point) {
	return p.Phases[t%len(p.Phases)], p.at.Add(p.Shift.Mul(t / len(p.Phases)))
}

// reaches reports whether any cell of s is joined to c.
func (s Shape) reaches(c image.Point, r reach) bool {
	for dy := 1 - len(r); dy < len(r); dy++ {
		dx := r[max(dy, -dy)]
		if i, _ := s.Index(c.Add(image.Pt(-dx, dy))); i < len(s) && s[i].Y == c.Y+dy && s[i].X <= c.X+dx {
			return true
		}
	}
	return false
}

// GCD returns the greatest common divisor of two numbers that are not negative.
func GCD(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// LCM returns the least common multiple of two positive numbers.
func LCM(a, b int) int { return a / GCD(a, b) * b }

package flight

import (
	"cmp"
	"iter"
	"math"
	"slices"
)

// never is a generation after all others.
const never = math.MaxInt64

// body is a ship or a tile, by where its centre is at generation 0, in eighths of a cell.
// With a velocity in cells a step, the centre at generation g is then start + g*velocity.
type body struct {
	start point
	ship  shipID // 0 for a tile
}

// lanes indexes bodies that all have one velocity, for something that moves along an axis as they see it.
// That thing keeps to one lane, so it can meet only the bodies in and beside it, and meets them in order.
type lanes struct {
	axis   point
	shift  uint             // lanes are grouped 2^shift together
	groups map[int64][]body // each sorted along the axis
}

func newLanes(axis point, shift uint, bodies iter.Seq[body]) *lanes {
	l := &lanes{axis, shift, map[int64][]body{}}
	for b := range bodies {
		l.groups[l.key(b)] = append(l.groups[l.key(b)], b)
	}
	for _, group := range l.groups {
		slices.SortFunc(group, func(a, b body) int { return cmp.Compare(l.axis.dot(a.start), l.axis.dot(b.start)) })
	}
	return l
}

func (l *lanes) key(b body) int64 { return l.axis.cross(b.start) >> l.shift }

// find returns the index of the first body that is at least so far along the axis.
func (l *lanes) find(group []body, along int64) int {
	low, high := 0, len(group)
	for low < high {
		if middle := (low + high) / 2; l.axis.dot(group[middle].start) < along {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

func (l *lanes) add(b body) {
	group := l.groups[l.key(b)]
	l.groups[l.key(b)] = slices.Insert(group, l.find(group, l.axis.dot(b.start)), b)
}

func (l *lanes) remove(b body) {
	group := l.groups[l.key(b)]
	if len(group) == 1 {
		delete(l.groups, l.key(b))
		return
	}
	i := l.find(group, l.axis.dot(b.start))
	i += slices.Index(group[i:], b)
	if i < len(group)/2 { // a stream leaves by one end, so moving the shorter part costs nothing
		copy(group[1:], group[:i])
		l.groups[l.key(b)] = group[1:]
	} else {
		l.groups[l.key(b)] = slices.Delete(group, i, i+1)
	}
}

// course is a box that moves past some bodies, as they see it.
type course struct {
	start, velocity point
	reach           point // the greatest distance between centres, on each axis, that counts as meeting
	from, until     int64 // the first and last generation of interest
	shortSighted    bool  // until may be lowered to save looking at more than mostLooks bodies of a group
}

// mostLooks keeps the cost of a plan apart from the length of the streams that a ship will pass.
// Otherwise two of them would cost the product of their lengths before the first step.
const mostLooks = 256

// meet calls visit with each body that the course meets, and the first and last generation
// of the meeting. visit may lower c.until, and bodies that lie beyond that are then not looked at.
func (l *lanes) meet(c *course, visit func(b body, first, last int64)) {
	size := l.axis.abs()
	lane, laneReach := l.axis.cross(c.start), size.x*c.reach.y+size.y*c.reach.x
	speed, alongReach, direction := l.axis.dot(c.velocity), size.dot(c.reach), 1
	if speed < 0 {
		direction = -1
	}
	origin := l.axis.dot(c.start)
	for key := (lane - laneReach) >> l.shift; key <= (lane+laneReach)>>l.shift; key++ {
		group := l.groups[key]
		i := l.find(group, origin+speed*c.from-alongReach)
		if speed < 0 {
			i = l.find(group, origin+speed*c.from+alongReach+1) - 1
		}
		for looks := 0; 0 <= i && i < len(group); i, looks = i+direction, looks+1 {
			b := group[i]
			// The course must go so far along the axis before b, or any body after it, is within reach.
			distance, pace := (l.axis.dot(b.start)-origin)*int64(direction)-alongReach, speed*int64(direction)
			if c.shortSighted && looks >= mostLooks && pace > 0 && distance > pace*(c.from+step) {
				c.until = min(c.until, (distance-1)/pace)
			}
			if distance > pace*min(c.until, 2<<LimitBits) {
				break
			}
			if aside := l.axis.cross(b.start) - lane; aside < -laneReach || aside > laneReach {
				continue
			}
			if first, last := c.meeting(b.start); first <= last {
				visit(b, first, last)
			}
		}
	}
}

// meeting returns the generations at which the course is within reach of a point. If there are none, first > last.
func (c *course) meeting(p point) (first, last int64) {
	first, last = c.from, never
	gap := p.sub(c.start)
	for _, axis := range [2][3]int64{{gap.x, c.velocity.x, c.reach.x}, {gap.y, c.velocity.y, c.reach.y}} {
		gap, speed, reach := axis[0], axis[1], axis[2]
		if speed < 0 {
			gap, speed = -gap, -speed
		}
		if speed > 0 {
			first, last = max(first, -floorDiv(reach-gap, speed)), min(last, floorDiv(gap+reach, speed))
		} else if max(gap, -gap) > reach {
			return never, 0
		}
	}
	if first > c.until {
		return never, 0
	}
	return first, last
}

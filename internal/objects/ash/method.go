package ash

// A Method is a version of the way ash is cut and named. Old ones are kept, so
// that a census that an earlier release began ends as it would have there.
type Method int

// The methods. Each differs from the one before wherever the code asks for it by name.
const (
	Method1 Method = 1 + iota
	Method2

	LatestMethod = Method2
)

// spelledArea is the largest box, with a border of one cell, in which a phase is
// given an apgcode: that of apgsearch 4.2 in method 1, and then that of lifelib.
func (m Method) spelledArea() int {
	if m == Method1 {
		return 5000
	}
	return MaxSpelledArea
}

// linearPeriods is the bound on the period in a yl name: that of apgsearch 4.2
// in method 1, and then that of apgsearch 5.
func (m Method) linearPeriods() int {
	if m == Method1 {
		return 4100
	}
	return 4800
}

package rule

// Isotropic rules sort the arrangements of each number of neighbours into
// classes that are the same up to rotation and reflection, and give each class
// a letter. Here a class is one of its members, drawn as the ring of neighbours
// read clockwise from the north-west:
//
//	0 1 2        0 1 .
//	7 . 3        5 . 2
//	6 5 4        . 4 3
//	Moore      hexagonal
//
// More than half of the neighbours take the letter of the dead ones' arrangement.

type class struct {
	letter byte
	ring   string
}

// lattice returns the ring of a neighbourhood, the step round it that is a
// rotation of the plane, and its classes up to half of the neighbours.
func (n neighbourhood) lattice() (ring []int, turn int, classes []class) {
	switch n {
	case moore:
		return []int{nw, north, ne, east, se, south, sw, west}, 2, []class{
			{'c', "*......."}, {'e', ".*......"},

			{'a', "**......"}, {'c', "*.*....."}, {'e', ".*.....*"},
			{'i', ".*...*.."}, {'k', "*..*...."}, {'n', "*...*..."},

			{'a', "**.....*"}, {'c', "*.*...*."}, {'e', ".*.*...*"}, {'i', "***....."}, {'j', "**.*...."},
			{'k', "*..*.*.."}, {'n', "**....*."}, {'q', "**..*..."}, {'r', "**...*.."}, {'y', "*.*..*.."},

			{'a', "***....*"}, {'c', "*.*.*.*."}, {'e', ".*.*.*.*"}, {'i', "**...**."}, {'j', "**.*.*.."},
			{'k', "**.*..*."}, {'n', "***...*."}, {'q', "**..*..*"}, {'r', "**.*...*"}, {'t', "***..*.."},
			{'w', "**.**..."}, {'y', "**..*.*."}, {'z', "**..**.."},
		}
	case hexagonal:
		return []int{nw, north, east, se, south, west}, 1, []class{
			{'o', "**...."}, {'m', "*.*..."}, {'p', "*..*.."},
			{'o', "***..."}, {'m', "**.*.."}, {'p', "*.*.*."},
		}
	default:
		return nil, 0, nil
	}
}

// A letterSet has bit 0 for 'a', and so on, and one more for the arrangements that have no letter.
type letterSet uint32

const (
	noLetter   letterSet = 1 << 26
	everything           = noLetter<<1 - 1
)

func letterBit(letter byte) letterSet { return 1 << (letter - 'a') }

// String lists the letters in alphabetical order.
func (s letterSet) String() string {
	var letters []byte
	for c := byte('a'); c <= 'z'; c++ {
		if s&letterBit(c) != 0 {
			letters = append(letters, c)
		}
	}
	return string(letters)
}

// An alphabet tells the class of every block in one neighbourhood.
type alphabet struct {
	neighbourhood
	classOf [blocks]letterSet
	ofCount [9]letterSet // every class with that many live neighbours
}

// newAlphabet returns the classes of n. If lettered is false, each count is one class.
func newAlphabet(n neighbourhood, lettered bool) *alphabet {
	var letterOf [blocks]letterSet
	if lettered {
		ring, turn, classes := n.lattice()
		for _, c := range classes {
			for _, cells := range c.images(ring, turn) {
				letterOf[cells] = letterBit(c.letter)
				if 2*n.count(cells) < n.size() {
					letterOf[cells^int(n)] = letterBit(c.letter)
				}
			}
		}
	}
	a := &alphabet{neighbourhood: n}
	for block := range blocks {
		a.classOf[block] = letterOf[block&int(n)]
		if a.classOf[block] == 0 {
			a.classOf[block] = noLetter
		}
		a.ofCount[n.count(block)] |= a.classOf[block]
	}
	return a
}

// images returns every rotation and reflection of the class, as blocks.
func (c class) images(ring []int, turn int) []int {
	var images []int
	for start := 0; start < len(ring); start += turn {
		var turned, mirrored int
		for i := range ring {
			if c.ring[i] == '*' {
				turned |= ring[(start+i)%len(ring)]
				mirrored |= ring[(start-i+len(ring))%len(ring)]
			}
		}
		images = append(images, turned, mirrored)
	}
	return images
}

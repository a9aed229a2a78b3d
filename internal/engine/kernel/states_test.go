package kernel

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAge(t *testing.T) { eachKernel(t, testAge) }

func testAge(t *testing.T, k *Kernel) {
	const words, pitch = 11, 24
	random := rand.New(rand.NewPCG(7, 8))
	for _, states := range []int{3, 4, 5, 6, 10, 21, 34, 100, 129, 130, 256} {
		a := k.newAgeing(states)
		// Plane 0 is the live cells, and the others are the ages.
		put := func(planes []uint64, cell, state int) {
			code := min(state, 1)
			if state > 1 {
				code = (state - 1) << 1
			}
			for plane := range 1 + a.Planes() {
				planes[plane*pitch+cell/64] |= uint64(code>>plane&1) << (cell % 64)
			}
		}
		next, got, want := randomWords(random, pitch), make([]uint64, 9*pitch), make([]uint64, 9*pitch)
		for cell := range 64 * words {
			state := []int{0, 1, states - 1, random.IntN(states)}[random.IntN(4)]
			put(got, cell, state)
			switch lives := next[cell/64]>>(cell%64)&1 != 0; {
			case lives && state <= 1:
				put(want, cell, 1)
			case state > 0:
				put(want, cell, (state+1)%states)
			}
		}
		a.Age(next[:words], got, got[pitch:], pitch)
		copy(got, next)
		for i := range got {
			if i%pitch < words && got[i] != want[i] {
				t.Fatalf("%d states: word %d of plane %d is %x, want %x", states, i%pitch, i/pitch, got[i], want[i])
			}
		}
	}
}

func TestSums(t *testing.T) { eachKernel(t, testSums) }

func testSums(t *testing.T, k *Kernel) {
	const count = 3 * SumsPerWord
	random := rand.New(rand.NewPCG(9, 10))
	from, added, total, small := make([]int32, 2*count), make([]int32, count), make([]int32, count), make([]int32, count)
	for i := range from {
		from[i], small[i/2] = int32(random.Uint32()), random.Int32N(21)-10
	}
	matches := make([]uint64, count/SumsPerWord)
	k.AddSums(added, from[1:], from[70:])
	k.AddDifferences(total, from, []Pair{PairOf(3, 0), PairOf(count, 17), PairOf(3, 100)})
	k.MatchSums(matches, small, NewInterval(-3, 4))
	for i := range count {
		if added[i] != from[1+i]+from[70+i] {
			t.Fatalf("AddSums: sum %d is wrong", i)
		}
		if total[i] != 2*from[3+i]-from[i]+from[count+i]-from[17+i]-from[100+i] {
			t.Fatalf("AddDifferences: sum %d is wrong", i)
		}
		if matched := matches[i/64]>>(i%64)&1 != 0; matched != (-3 <= small[i] && small[i] <= 4) {
			t.Fatalf("MatchSums: sum %d is %d, and matched is %v", i, small[i], matched)
		}
	}
}

func TestBytes(t *testing.T) { eachKernel(t, testBytes) }

func testBytes(t *testing.T, k *Kernel) {
	const count = 3*TapBytes - 5
	random := rand.New(rand.NewPCG(11, 12))
	for _, states := range []int{2, 3, 128, 129, 256} {
		var born, survives [256]bool
		for sum := range born {
			born[sum], survives[sum] = sum > 0 && random.IntN(2) == 0, sum/(1+states%7)%2 == states%2
		}
		cells, sums, terms := make([]byte, 4*TapBytes), make([]byte, 4*TapBytes), make([]byte, 4*TapBytes)
		for i := range cells {
			cells[i], sums[i], terms[i] = byte([]int{0, 1, states - 1, random.IntN(states)}[random.IntN(4)]), byte(i), byte(random.IntN(86))
		}
		alive, totals, next := make([]byte, len(cells)), make([]byte, len(cells)), make([]byte, len(cells))
		k.MarkAlive(alive, cells[:count])
		k.AddTaps(totals[:count], terms, []uint32{77, 0, 77})
		k.StepBytes(next[:count], cells, sums, NewByteRule(states, &born, &survives))
		for i, state := range cells[:count] {
			want := byte((int(state) + 1) % states)
			if state == 0 && !born[sums[i]] || state == 1 && survives[sums[i]] {
				want = state
			}
			if next[i] != want || alive[i] > 1 || (alive[i] == 1) != (state == 1) || totals[i] != terms[i]+2*terms[77+i] {
				t.Fatalf("%d states, byte %d: state %d gives %d for %d, the mark %d and the total %d", states, i, state, next[i], want, alive[i], totals[i])
			}
		}
	}
}

func TestCopyRows(t *testing.T) { eachKernel(t, testCopyRows) }

func testCopyRows(t *testing.T, k *Kernel) {
	random := rand.New(rand.NewPCG(13, 14))
	for _, width := range []int{1, 7, 8, 31, 33, 64, 65, 138, WidestRow} {
		size, toPitch, fromPitch := image.Pt(width, 1+random.IntN(4)), width+random.IntN(3), width+random.IntN(70)
		to, from := make([]byte, size.Y*toPitch+ByteSlack), make([]byte, size.Y*fromPitch+ByteSlack)
		for _, cells := range [][]byte{to, from} {
			for i := range cells {
				cells[i] = byte(random.IntN(8) / 7 << random.IntN(8))
			}
		}
		want, differs, changes := slices.Clone(to), make([]bool, width), slices.Repeat([]byte{1}, width+ByteSlack)
		for y := range size.Y {
			for x, state := range from[y*fromPitch:][:width] {
				differs[x], want[y*toPitch+x] = differs[x] || state != to[y*toPitch+x], state
			}
		}
		k.CopyRows(to, toPitch, from, fromPitch, size, changes)
		if !slices.Equal(to, want) || !slices.EqualFunc(changes[:width], differs, func(c byte, d bool) bool { return c != 0 == d }) {
			t.Errorf("%v: got %v with the changes %v, want %v", size, to, changes[:width], want)
		}
	}
}

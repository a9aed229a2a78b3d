package main

// maxAgePlanes repeats a constant of package kernel.
const maxAgePlanes = 8

// ageCells has a loop for each number of planes, so that a vector's ages stay in registers.
func ageCells(r *routine) {
	next, alive, ages, oldest := r.pointerParam("next"), r.pointerParam("alive"), r.pointerParam("ages"), r.pointerParam("oldest")
	pitch, size, planes := r.intParam("pitch"), r.intParam("size"), r.intParam("planes")
	i, plane := r.plus(0, 0), r.plus(ages, 0)
	ageVector := func(age []wire) {
		eachPlane := func(do func(bit int)) {
			r.set(plane, ages, 0)
			for bit := range age {
				if bit > 0 {
					r.add(plane, pitch)
				}
				do(bit)
			}
		}
		eachPlane(func(bit int) { age[bit] = r.load(plane, i, 0) })
		dying, younger := age[0], r.xor(age[0], r.load(oldest, 0, 0))
		for bit := 1; bit < len(age); bit++ {
			dying, younger = r.or(dying, age[bit]), r.or(younger, r.xor(age[bit], r.load(oldest, 0, bit*widestVector)))
		}
		lives := r.andNot(r.load(next, i, 0), dying)
		r.store(next, i, 0, lives)
		carry := r.or(dying, r.andNot(r.load(alive, i, 0), lives))
		eachPlane(func(bit int) {
			r.store(plane, i, 0, r.and(r.xor(age[bit], carry), younger))
			carry = r.and(carry, age[bit])
		})
	}
	var loops []func()
	for count := 1; count <= maxAgePlanes; count++ {
		loops = append(loops, func() {
			r.loopOn(i, size, func() {
				ageVector(make([]wire, count))
				r.set(i, i, r.vectorBytes())
			})
		})
	}
	r.choice(planes, 1, loops)
}

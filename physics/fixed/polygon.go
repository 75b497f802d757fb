package fixed

// Encloses says whether a point is inside a polygon of any shape, by the even-odd rule.
func Encloses(corners []Vec, p Vec) (inside bool) {
	for i, a := range corners {
		if b := corners[(i+1)%len(corners)]; (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+MulDiv(p.Y-a.Y, b.X-a.X, b.Y-a.Y) {
			inside = !inside
		}
	}
	return inside
}

// Direction is the unit vector so many degrees anticlockwise from right.
func Direction(degrees Num) Vec {
	const quarter, fine = 90 * One, 1 << 30
	quarters := FloorDiv(degrees, quarter)
	angle := MulDiv(degrees-Num(quarters)*quarter, 3373259426, 180*One) // The constant is π times fine.
	var sums [4]Num
	for n, term := 0, Num(fine); term > 0; n++ { // This sums the Taylor series of the cosine and the sine, whose terms alternate.
		sums[n%4] += term
		term = term * angle / fine / Num(n+1)
	}
	v := Vec{((sums[0]-sums[2])*One + fine/2) / fine, ((sums[1]-sums[3])*One + fine/2) / fine}
	for range quarters & 3 {
		v = Vec{-v.Y, v.X}
	}
	return v
}

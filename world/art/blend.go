package art

// SpreadMask masks the four parts of a spread pixel.
const SpreadMask = 0x00FF00FF00FF00FF

// Spread gives each of a pixel's four parts 16 bits, so that one multiplication scales them all.
func Spread(p Pixel) uint64 { return (uint64(p) | uint64(p)<<24) & SpreadMask }

// Gather undoes Spread.
func Gather(parts uint64) Pixel { return Pixel(parts | parts>>24) }

// Over puts one pixel on another.
func Over(top, under Pixel) Pixel {
	parts := Spread(under)*uint64(^top>>24) + 0x0080008000800080
	return top + Gather((parts+parts>>8&SpreadMask)>>8&SpreadMask) // Divides by 255, rounding.
}

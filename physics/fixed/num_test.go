package fixed

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestMulDivMatchesBigNumbers(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	some := func() Num { return Num(int64(r.Uint64()) >> (1 + r.IntN(62))) }
	for range 20_000 {
		a, b, c := some(), some(), some()|1
		exact := new(big.Int).Mul(big.NewInt(int64(a)), big.NewInt(int64(b)))
		exact.Quo(exact, big.NewInt(int64(c)))
		want := Num(exact.Sign()) * math.MaxInt64
		if exact.IsInt64() {
			want = Num(exact.Int64())
		}
		if got := MulDiv(a, b, c); got != want || a.Mul(b) != MulDiv(a, b, One) {
			t.Fatalf("%d × %d ÷ %d = %d, want %d", a, b, c, got, want)
		}
	}
}

func TestNumbersSurviveAFile(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 50_000 {
		n := Num(r.Int64N(200_000_000*int64(One))-100_000_000*int64(One)) >> r.IntN(40)
		if back := FromFloat(n.Decimal()); back != n {
			t.Fatalf("%d came back as %d", n, back)
		}
	}
}

func TestFloorAndString(t *testing.T) {
	for _, c := range []struct {
		n     float64
		floor int
		text  string
	}{{0.1, 0, "0.1"}, {-0.1, -1, "-0.1"}, {-2, -2, "-2"}, {1234.000001, 1234, "1234.000001"}} {
		if n := FromFloat(c.n); n.Floor() != c.floor || n.String() != c.text {
			t.Errorf("%v gave %d and %s", c.n, n.Floor(), n)
		}
	}
}

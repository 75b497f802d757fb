package main

import (
	"os"
	"testing"
)

func TestTheListIsUpToDate(t *testing.T) {
	written, err := os.ReadFile("../../../world/field/methods_gameonly.go")
	if err != nil || string(written) != source() {
		t.Errorf("exported games would lack some methods; run go generate ./world/field (%v)", err)
	}
}

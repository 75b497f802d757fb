package network

import (
	"cmp"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"encoding/hex"
	"fmt"
	"net"
	"regexp"
	"strconv"
	"strings"
)

// DefaultPort is used where an address gives none.
const DefaultPort = "7373"

// codeLength gives 80 bits, too many to search even for one who has overheard a proof.
const codeLength = 16

// code is the secret that lets a guest in, in capitals and without dashes.
type code string

func newCode() code { return code(rand.Text()[:codeLength]) }

var (
	// Codes have no 0, 1 or 8, so those are letters misread.
	codeSpelling = strings.NewReplacer("-", "", " ", "", "0", "O", "1", "I", "8", "B")
	codeForm     = regexp.MustCompile(fmt.Sprintf("^[A-Z2-7]{%d}$", codeLength))
)

func parseCode(typed string) (code, error) {
	plain := codeSpelling.Replace(strings.ToUpper(strings.TrimSpace(typed)))
	if !codeForm.MatchString(plain) {
		return "", fmt.Errorf("a code is %d letters and digits, such as ABCD-EFGH-JKLM-2345; the host's game shows it", codeLength)
	}
	return code(plain), nil
}

func (c code) String() string {
	return strings.Join([]string{string(c[:4]), string(c[4:8]), string(c[8:12]), string(c[12:])}, "-")
}

// proof shows that one end of this very connection knows the code. It is of no use on another.
func (c code) proof(state *tls.ConnectionState, end string) string {
	binding, _ := state.ExportKeyingMaterial("EXPERIMENTAL tilewright "+end, nil, sha256.Size) // It cannot fail in TLS 1.3.
	mac := hmac.New(sha256.New, []byte(c))
	mac.Write(binding)
	return hex.EncodeToString(mac.Sum(nil))
}

func (c code) provenBy(proof string, state *tls.ConnectionState, end string) bool {
	return hmac.Equal([]byte(proof), []byte(c.proof(state, end)))
}

// fullAddress fills in what an address leaves out: loopback, and the default port.
func fullAddress(typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	host, port, err := net.SplitHostPort(typed)
	if _, notNumber := strconv.Atoi(typed); notNumber == nil {
		port = typed
	} else if err != nil {
		host = strings.Trim(typed, "[]")
	}
	port = cmp.Or(port, DefaultPort)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil || strings.ContainsAny(host, " /") {
		return "", fmt.Errorf("%.60q is not an address such as 192.168.1.20:%s", typed, DefaultPort)
	}
	return net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port), nil
}

// reachable is what others should call a machine that listens as host. For every network, that is its address on one.
func reachable(host string, own func() ([]net.Addr, error)) string {
	if !net.ParseIP(host).IsUnspecified() {
		return host
	}
	addresses, _ := own() // With none, the user must look it up.
	for _, address := range addresses {
		if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
			return network.IP.String()
		}
	}
	return host
}

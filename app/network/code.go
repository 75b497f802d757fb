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

// DefaultPort is used when an address names no port.
const DefaultPort = "7373"

// codeLength gives a code 80 bits, too many to search by brute force even for someone who has recorded a proof.
const codeLength = 16

// code is the secret that a guest needs in order to join. It is stored in capitals and without dashes.
type code string

func newCode() code { return code(rand.Text()[:codeLength]) }

var (
	// Codes have no 0, 1 or 8, so a user who types those has misread O, I or B.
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

// proof shows that one end of a TLS connection, "host" or "guest", knows the code. It is bound to that connection's keys, so
// it cannot be replayed on another.
func (c code) proof(state *tls.ConnectionState, end string) string {
	binding, _ := state.ExportKeyingMaterial("EXPERIMENTAL tilewright "+end, nil, sha256.Size) // It cannot fail in TLS 1.3.
	mac := hmac.New(sha256.New, []byte(c))
	mac.Write(binding)
	return hex.EncodeToString(mac.Sum(nil))
}

func (c code) provenBy(proof string, state *tls.ConnectionState, end string) bool {
	return hmac.Equal([]byte(proof), []byte(c.proof(state, end)))
}

// fullAddress completes an address that a user typed. The host defaults to loopback, and the port to DefaultPort.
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

// publicHost returns the host name that guests should dial. For a listener on all interfaces, that is this machine's first
// IPv4 address on a network.
func publicHost(host string, interfaceAddrs func() ([]net.Addr, error)) string {
	if !net.ParseIP(host).IsUnspecified() {
		return host
	}
	addresses, _ := interfaceAddrs() // If this fails, the user must look the address up.
	for _, address := range addresses {
		if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
			return network.IP.String()
		}
	}
	return host
}

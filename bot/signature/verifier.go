// Package signature checks that an HTTP request was signed by Discord. Anyone can send a request, so the package also
// bounds the memory that bodies take before their signatures have been checked.
package signature

import (
	"bytes"
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"net/http"
	"strconv"
	"time"
)

// Header is the request header that holds the signature.
const Header = "X-Signature-Ed25519"

const (
	timestampHeader = "X-Signature-Timestamp"
	// maxClockSkew is how far a signed timestamp may be from the host's time. It keeps an old request from being
	// replayed.
	maxClockSkew = 5 * time.Minute
	// usualBodyBytes is enough for most interactions, so that their buffer need not grow.
	usualBodyBytes = 4 << 10
)

// A Verifier checks requests against one application's public key. It is safe for concurrent use.
type Verifier struct {
	key    ed25519.PublicKey
	bodies *bodyLimiter
}

// NewVerifier takes the application's public key in hexadecimal, as Discord gives it.
func NewVerifier(hexKey string) (*Verifier, error) {
	key, err := hex.DecodeString(hexKey)
	if err != nil || len(key) != ed25519.PublicKeySize {
		return nil, errors.New("the application has no public key to check signatures with")
	}
	return &Verifier{key: key, bodies: newBodyLimiter()}, nil
}

// ReadBody returns the body of r and status 200 if Discord signed the body lately. Otherwise it returns no body, and
// the status to refuse the request with. It writes no response to w.
func (v *Verifier) ReadBody(w http.ResponseWriter, r *http.Request) (body []byte, status int) {
	if r.ContentLength > maxBodyBytes {
		return nil, http.StatusRequestEntityTooLarge
	}
	timestamp := r.Header.Get(timestampHeader)
	signature, err := hex.DecodeString(r.Header.Get(Header))
	if err != nil || len(signature) != ed25519.SignatureSize || !isRecent(timestamp) {
		return nil, http.StatusUnauthorized
	}

	// Discord signs the timestamp followed by the body, so both go into one buffer.
	signed := bytes.NewBuffer(make([]byte, 0, usualBodyBytes))
	signed.WriteString(timestamp)
	release, err := v.bodies.read(w, r, signed)
	defer release()
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, http.StatusRequestEntityTooLarge
	}
	if err != nil {
		return nil, http.StatusRequestTimeout
	}
	if !ed25519.Verify(v.key, signed.Bytes(), signature) {
		return nil, http.StatusUnauthorized
	}
	return signed.Bytes()[len(timestamp):], http.StatusOK
}

// isRecent reports whether timestamp is a Unix time within maxClockSkew of now.
func isRecent(timestamp string) bool {
	seconds, err := strconv.ParseInt(timestamp, 10, 64)
	return err == nil && time.Since(time.Unix(seconds, 0)).Abs() <= maxClockSkew
}

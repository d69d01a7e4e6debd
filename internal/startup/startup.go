// Package startup uses the time in which the other packages are initialised. Terraform starts
// a provider three times for a plan, and waits for it each time.
//
// It imports only the standard library, so that Go initialises it before the AWS SDK.
package startup

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"runtime"
	"runtime/debug"
)

// usualGCPercent is what the process was started with.
var usualGCPercent int

func init() {
	usualGCPercent = debug.SetGCPercent(-1) // Most of what initialisation allocates stays in use.

	// Terraform proves who it is with a P-521 key. The first use of that curve builds a table for 10 ms, so it is used here ahead of time.
	go func() { _, _ = ecdsa.GenerateKey(elliptic.P521(), rand.Reader) }()
}

// firstGCPercent puts the first collection at a heap of 20 MB, which a small plan does not reach.
const firstGCPercent = 500

// Done turns the garbage collector back on, at its usual pace after one cycle. The program must call it first.
func Done() {
	debug.SetGCPercent(firstGCPercent)
	runtime.AddCleanup(new(*int), func(usual int) { debug.SetGCPercent(usual) }, usualGCPercent)
}

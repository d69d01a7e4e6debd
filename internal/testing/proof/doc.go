// Package proof tests, at the protocol and on a simulated clock, behaviour that several types share:
// retries, shared calls, drift and stale reads. Package e2e runs a real CLI.
package proof

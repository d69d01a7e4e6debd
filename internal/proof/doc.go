// Package proof holds the tests that drive the protocol server directly: the property test of
// plans, the fault sweep, and the behaviour that needs a clock. Package e2e runs a real CLI.
package proof

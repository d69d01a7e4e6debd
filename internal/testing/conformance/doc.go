// Package conformance holds every served type to the same tests.
package conformance

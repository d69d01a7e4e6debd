// Package conformance holds every served type to the same tests. It walks the provider's table, and
// takes what it must know of a type from that type's own folder: see package part.
package conformance

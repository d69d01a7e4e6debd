// Package bench measures the provider beside hashicorp/aws. Run it with `make bench`.
package bench

// Package bench times parapara beside ganim8. It is a module of its own, so that
// no user downloads the peer. "make bench" runs it; README.md describes
// the workloads.
package bench

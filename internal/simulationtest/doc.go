// Package simulationtest is a test, and has no code outside its test files. It runs
// the real bot and a real database in fake time, with people who press anything,
// a Discord that is slow and loses requests, and hosts that are killed. All of
// that comes from one seed. It then judges the bot by what Discord showed, and when.
//
//	go test ./internal/simulationtest                         # the fixed seeds
//	go test ./internal/simulationtest -fresh 20m -timeout 0   # new ones, for that long
//	go test ./internal/simulationtest -seed 17                # one again
//
// A failure prints its seed and a trace of the match concerned. The seed fixes
// everything but the order of goroutines that wake in the same instant, so a
// failure that depends on that order may need -count to come again.
package simulationtest

package commands_test

import (
	"testing"

	. "recess/internal/tabletest"
)

// Twelve secrets of four digits are the same twice with a chance of about one in 10^44.
func TestTwoBotsDealDifferentSecrets(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Random = nil
		dealt := func() (secrets string) {
			tb.Restart()
			for range 12 {
				elsewhere := tb.In(tb.NewID())
				elsewhere.Pitch(tb.Ana, "1729")
				secrets += Query[string](tb, `SELECT state ->> '$.setup.secrets[0]' FROM matches WHERE channel_id = `+elsewhere.Here.ID)
			}
			return secrets
		}
		before, after := dealt(), dealt()
		Want(tb, "the same secrets after a restart", before == after, false)
	})
}

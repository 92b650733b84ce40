package bot

import (
	"strings"
	"testing"

	"recess/internal/fakediscord"
)

func TestEveryMetricKeepsItsName(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		families, err := r.registry.Gather()
		r.check(err)
		var names []string
		for _, family := range families {
			names = append(names, family.GetName())
		}
		want(r, "metrics", strings.Join(names, " "),
			"recess_answer_seconds recess_deferrals_total recess_discord_errors_total "+
				"recess_gateway_reconnects_total recess_interactions_total")
	})
}

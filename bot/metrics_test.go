package bot

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil"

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

func TestOnlyASlowAnswerCountsAsADeferral(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		r.handler.Answer = func(_ context.Context, in *Interaction) (Reply, error) {
			if in.Value == "slow" {
				time.Sleep(deferAfter + time.Second)
			}
			return Reply{As: Ignore}, nil
		}
		r.listenGateway()
		for _, what := range []string{"ignored", "slow"} {
			_, err := r.send(what)
			r.check(err)
		}
		synctest.Wait()
		want(r, "deferrals", testutil.ToFloat64(r.bot.metrics.deferrals), 1)
	})
}

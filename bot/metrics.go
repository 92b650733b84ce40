package bot

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
)

// An outcome is how an interaction fared.
type outcome string

const (
	answered outcome = "ok"
	refused  outcome = "refused"
	fault    outcome = "fault"
	busy     outcome = "busy"
	dropped  outcome = "dropped"
)

var kindLabels = map[Kind]string{Slash: "command", Click: "component", Submit: "modal"}

// metrics has no label that names a user, a channel or a server.
type metrics struct {
	interactions *prometheus.CounterVec
	answerTime   *prometheus.HistogramVec
	deferrals    prometheus.Counter
	restErrors   *prometheus.CounterVec
	reconnects   prometheus.Counter
}

func newMetrics() *metrics {
	m := &metrics{
		interactions: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "recess_interactions_total", Help: "Interactions, by kind and outcome.",
		}, []string{"kind", "outcome"}),
		answerTime: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "recess_answer_seconds", Help: "Time from an interaction's arrival until its first response leaves.",
			Buckets: []float64{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2, 3},
		}, []string{"kind"}),
		deferrals: prometheus.NewCounter(prometheus.CounterOpts{
			Name: "recess_deferrals_total", Help: "Interactions that were deferred because the answer was slow.",
		}),
		restErrors: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "recess_discord_errors_total", Help: "REST calls that failed, by HTTP status, network or garbage.",
		}, []string{"cause"}),
		reconnects: prometheus.NewCounter(prometheus.CounterOpts{
			Name: "recess_gateway_reconnects_total", Help: "Gateway connections that ended or failed, and were tried again.",
		}),
	}
	// A series that starts at zero lets rate() see its first event.
	m.restErrors.WithLabelValues("network")
	for _, kind := range kindLabels {
		m.answerTime.WithLabelValues(kind)
		for _, o := range []outcome{answered, refused, fault, busy, dropped} {
			m.interactions.WithLabelValues(kind, string(o))
		}
	}
	return m
}

func (m *metrics) register(registry prometheus.Registerer) {
	if registry != nil {
		registry.MustRegister(m.interactions, m.answerTime, m.deferrals, m.restErrors, m.reconnects)
	}
}

func (m *metrics) count(in *Interaction, o outcome) {
	m.interactions.WithLabelValues(kindLabels[in.Kind], string(o)).Inc()
}

func (m *metrics) responded(in *Interaction, deferred bool) {
	m.answerTime.WithLabelValues(kindLabels[in.Kind]).Observe(time.Since(in.received).Seconds())
	if deferred {
		m.deferrals.Inc()
	}
}

func (m *metrics) restFailed(cause string) { m.restErrors.WithLabelValues(cause).Inc() }

package bot

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"recess/bot/rest"
)

// A label says how an interaction ended, in recess_interactions_total.
type label string

const (
	labelOK      label = "ok"
	labelRefused label = "refused" // the reply turned the player down
	labelFault   label = "fault"   // the handler failed, and the player got an apology
	labelBusy    label = "busy"    // the player was told that the bot is overloaded
	labelDropped label = "dropped" // the player got no reply
)

var kindLabels = map[Kind]string{Slash: "command", Click: "component", Submit: "modal"}

// metrics are the bot's Prometheus metrics. No label names a user, a channel or a server.
type metrics struct {
	interactions *prometheus.CounterVec
	answerTime   *prometheus.HistogramVec
	deferrals    prometheus.Counter
	restErrors   *prometheus.CounterVec
	reconnects   prometheus.Counter

	byKind map[Kind]kindMetrics // never changed after newMetrics
}

// kindMetrics holds the series of one Kind, so that an interaction need not look them up by their labels.
type kindMetrics struct {
	outcomes   map[label]prometheus.Counter
	answerTime prometheus.Observer
}

func newMetrics() *metrics {
	m := &metrics{
		interactions: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "recess_interactions_total",
			Help: "Interactions, by kind and outcome.",
		}, []string{"kind", "outcome"}),
		answerTime: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name:    "recess_answer_seconds",
			Help:    "Time from an interaction's arrival until its first response leaves.",
			Buckets: []float64{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2, 3},
		}, []string{"kind"}),
		deferrals: prometheus.NewCounter(prometheus.CounterOpts{
			Name: "recess_deferrals_total",
			Help: "Interactions that were deferred because the answer was slow.",
		}),
		restErrors: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "recess_discord_errors_total",
			Help: "REST calls that failed, by HTTP status, network or garbage.",
		}, []string{"cause"}),
		reconnects: prometheus.NewCounter(prometheus.CounterOpts{
			Name: "recess_gateway_reconnects_total",
			Help: "Gateway connections that ended or failed, and were tried again.",
		}),
		byKind: map[Kind]kindMetrics{},
	}

	// Create the series now. Prometheus's rate() sees a series' first event only if the series started at zero.
	m.restErrors.WithLabelValues(rest.CauseNetwork)
	for kind, name := range kindLabels {
		outcomes := map[label]prometheus.Counter{}
		for _, o := range []label{labelOK, labelRefused, labelFault, labelBusy, labelDropped} {
			outcomes[o] = m.interactions.WithLabelValues(name, string(o))
		}
		m.byKind[kind] = kindMetrics{outcomes: outcomes, answerTime: m.answerTime.WithLabelValues(name)}
	}
	return m
}

// register does nothing if registry is nil.
func (m *metrics) register(registry prometheus.Registerer) {
	if registry != nil {
		registry.MustRegister(m.interactions, m.answerTime, m.deferrals, m.restErrors, m.reconnects)
	}
}

func (m *metrics) count(in *Interaction, o label) { m.byKind[in.Kind].outcomes[o].Inc() }

// observeResponse records that an interaction's first response is leaving now.
func (m *metrics) observeResponse(in *Interaction) {
	m.byKind[in.Kind].answerTime.Observe(time.Since(in.received).Seconds())
}

func (m *metrics) countRESTError(cause string) { m.restErrors.WithLabelValues(cause).Inc() }

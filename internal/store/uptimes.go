package store

import (
	"context"
	"time"

	"recess/internal/board"
	"recess/internal/database"
)

const (
	// UptimeInterval is how often an instance that is serving players calls [Store.NoteUptime].
	UptimeInterval = time.Minute
	// minOutage is the shortest gap between those calls that is an outage.
	minOutage = 3 * UptimeInterval
	// keptUptimes is far more than one turn can span.
	keptUptimes = 200
)

// An uptime is a span in which some instance was serving players, in Unix milliseconds.
type uptime struct{ Began, Ended int64 }

// NoteUptime notes that players are being served now.
func (s *Store) NoteUptime(ctx context.Context, now time.Time) error {
	return s.write(ctx, func(q session) error {
		lengthened, err := q.ExecCount(`UPDATE uptimes SET ended = CASE WHEN ended < $1 THEN $1 ELSE ended END
			WHERE ended >= $2`, now.UnixMilli(), now.Add(-minOutage).UnixMilli())
		if err != nil || lengthened > 0 {
			return err
		}
		if err := q.Exec(`INSERT INTO uptimes (began, ended) VALUES ($1, $1) ON CONFLICT DO NOTHING`, now.UnixMilli()); err != nil {
			return err
		}
		return q.Exec(`DELETE FROM uptimes WHERE began NOT IN (SELECT began FROM uptimes ORDER BY began DESC LIMIT $1)`, keptUptimes)
	})
}

// Outages returns the gaps between the uptimes, oldest first. The last ends now, if nobody is being served.
func (s *Store) Outages(ctx context.Context, now time.Time) (outages []board.Outage, err error) {
	spans, err := database.Rows[uptime](s.db.Read(ctx), `SELECT began, ended FROM uptimes ORDER BY began`)
	spans = append(spans, uptime{Began: now.UnixMilli()})
	for i := 1; i < len(spans); i++ {
		// Two instances that come back together may each begin a span. Those overlap.
		if began, ended := spans[i-1].Ended, spans[i].Began; ended-began > minOutage.Milliseconds() {
			outages = append(outages, board.Outage{Began: time.UnixMilli(began), Ended: time.UnixMilli(ended)})
		}
	}
	return outages, err
}

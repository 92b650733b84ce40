package bot

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"recess/bot/internal/rest"
)

// A Cause sorts the failures of a request by who can mend them.
type Cause int

// The causes.
const (
	// Temporary is no answer, an outage or a rate limit. A later try may work.
	Temporary Cause = iota
	// Absent means that the message, channel, member or interaction is not there. That is part of ordinary life.
	Absent
	// NoAccess means that the bot lacks a permission in the channel, or is no member of the server.
	NoAccess
	// ClosedThread means that the channel is a thread that is archived or locked.
	ClosedThread
	// Filtered means that the server's moderation has blocked the message, or shown it to one person alone.
	Filtered
	// BadToken means that Discord no longer accepts the bot token.
	BadToken
	// Unexpected is any other refusal. Recess has then assumed something of Discord that is not so.
	Unexpected
)

// The codes that discordgo v0.28.1 has no name for.
const (
	codeBlockedByAutoMod = 200000
	codeBlockedAsHarmful = 240000
)

var causeOfCode = map[int]Cause{
	discordgo.ErrCodeUnknownMessage:     Absent,
	discordgo.ErrCodeUnknownChannel:     Absent,
	discordgo.ErrCodeUnknownMember:      Absent,
	discordgo.ErrCodeUnknownUser:        Absent,
	discordgo.ErrCodeUnknownWebhook:     Absent,
	discordgo.ErrCodeUnknownInteraction: Absent,

	discordgo.ErrCodeMissingAccess:      NoAccess,
	discordgo.ErrCodeMissingPermissions: NoAccess,
	discordgo.ErrCodeUnknownGuild:       NoAccess,

	discordgo.ErrCodePerformedOperationOnArchivedThread: ClosedThread,
	discordgo.ErrCodeThreadIsLocked:                     ClosedThread,

	codeBlockedByAutoMod: Filtered,
	codeBlockedAsHarmful: Filtered,
}

// A Failure says why a request to Discord did not work.
type Failure struct {
	Cause  Cause
	Status int // of HTTP, or 0 if Discord did not answer with an error
	Code   int // Discord's own, or 0
}

// FailureOf explains an error from one of a Bot's methods, or from a [Receipt]. err must not be nil.
func FailureOf(err error) Failure {
	f := Failure{Status: rest.Status(err), Code: rest.Code(err)}
	switch {
	case errors.Is(err, ErrTokenRefused):
		f.Cause, f.Status = BadToken, http.StatusUnauthorized
	case errors.Is(err, ErrPrivate):
		f.Cause = Filtered
	case rest.IsPermanent(err):
		f.Cause = cmp.Or(causeOfCode[f.Code], Unexpected)
	}
	return f
}

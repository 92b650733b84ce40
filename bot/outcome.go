package bot

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"recess/bot/rest"
)

// An Outcome is what became of a reply, or of any other request to Discord.
type Outcome int

// The outcomes. From Failed on, the request has not done its work.
const (
	// Done means that Discord accepted it. For a reply by HTTP, where Discord confirms nothing,
	// it means only that the reply was sent on a connection that was still open.
	Done Outcome = iota
	// Crossed means that an Update was shown, but had stopped waiting for a slow earlier edit of the same message.
	// Either of the two may have reached Discord last.
	Crossed
	// Preempted means that another delivery of the interaction was answered first.
	Preempted
	// Private means that Discord has shown a public message to one person alone. By HTTP or
	// after a deferral the bot cannot tell, and reports Done. [Bot.Read] then reveals it.
	Private

	// Failed is no answer, an outage or a rate limit. The request may have landed all the same, and a later try may work.
	Failed
	// Gone means that the message, channel, member or interaction is not there. That is part of ordinary life.
	Gone
	// Untaken means that a message is there, but Discord does not know its token.
	// So Discord never accepted the reply that was to update it.
	Untaken
	// NoAccess means that the bot lacks a permission in the channel, is no member of the server, or has no route left.
	NoAccess
	// ClosedThread means that the channel is a thread that is archived. A player can usually open it again.
	ClosedThread
	// LockedThread means that it is a thread that a moderator has locked, in which no button works.
	LockedThread
	// Filtered means that the server's moderation has blocked the message.
	Filtered
	// BadToken means that Discord no longer accepts the bot token.
	BadToken
	// Unexpected is any other refusal. Recess has then assumed something of Discord that is not so.
	Unexpected
)

// IsLost reports whether the request is not known to have done its work.
func (o Outcome) IsLost() bool { return o >= Failed }

// IsFinal reports whether Discord has refused in a way that another try by the same route would not change.
func (o Outcome) IsFinal() bool { return o > Failed && o != BadToken }

// The codes that discordgo v0.28.1 has no name for.
const (
	codeBlockedByAutoMod = 200000
	codeBlockedAsHarmful = 240000
)

var outcomeOfCode = map[int]Outcome{
	discordgo.ErrCodeUnknownMessage:     Gone,
	discordgo.ErrCodeUnknownChannel:     Gone,
	discordgo.ErrCodeUnknownMember:      Gone,
	discordgo.ErrCodeUnknownUser:        Gone,
	discordgo.ErrCodeUnknownWebhook:     Gone,
	discordgo.ErrCodeUnknownInteraction: Gone,

	discordgo.ErrCodeMissingAccess:      NoAccess,
	discordgo.ErrCodeMissingPermissions: NoAccess,
	discordgo.ErrCodeUnknownGuild:       NoAccess,

	discordgo.ErrCodePerformedOperationOnArchivedThread: ClosedThread,
	discordgo.ErrCodeThreadIsLocked:                     LockedThread,

	codeBlockedByAutoMod: Filtered,
	codeBlockedAsHarmful: Filtered,
}

// An outcomeError has an outcome that its cause alone does not show.
type outcomeError struct {
	error
	outcome Outcome
}

func (e outcomeError) Unwrap() error { return e.error }

var (
	errPreempted = outcomeError{errors.New("the interaction was answered already"), Preempted}
	errPrivate   = outcomeError{errors.New("the message is shown to one person alone"), Private}
	errNoRoute   = outcomeError{errors.New("no route leads to the message"), NoAccess}
)

// OutcomeOf returns the outcome that an error from one of a Bot's methods stands for. That of nil is Done.
func OutcomeOf(err error) Outcome {
	known, isKnown := errors.AsType[outcomeError](err)
	switch {
	case err == nil:
		return Done
	case isKnown:
		return known.outcome
	case errors.Is(err, ErrTokenRefused):
		return BadToken
	case rest.IsPermanent(err):
		return cmp.Or(outcomeOfCode[rest.Code(err)], Unexpected)
	}
	return Failed
}

// CodesOf returns the HTTP status of a refusal and Discord's own code for it. Either may be 0.
func CodesOf(err error) (status, code int) {
	if errors.Is(err, ErrTokenRefused) {
		return http.StatusUnauthorized, 0
	}
	return rest.Status(err), rest.Code(err)
}

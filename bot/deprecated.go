package bot

import "context"

// Find asks Discord for the ID of the message that an interaction was answered with. It fails with ErrUneditable if
// the token leads to no message.
//
// Deprecated: call [Bot.Read] with a [Location] that has the token. It fills in the Location's Message.
func (b *Bot) Find(ctx context.Context, token string) (int64, error) {
	at := Location{Token: token}
	_, err := b.Read(ctx, &at)
	return at.Message, err
}

// Option returns the option of that name, if it was given.
//
// Deprecated: use the Value field for a command's only option, or search the Options field.
func (in *Interaction) Option(name string) (Option, bool) {
	for _, option := range in.Options {
		if option.Name == name {
			return option, true
		}
	}
	return Option{}, false
}

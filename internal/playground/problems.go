package playground

import (
	"errors"
	"fmt"

	"recess/internal/fakediscord"
)

// A problem is a mistake that a visitor can make, in both of the page's languages.
type problem struct{ english, korean string }

func (p problem) Error() string { return p.english }

func (p problem) with(args ...any) problem {
	return problem{fmt.Sprintf(p.english, args...), fmt.Sprintf(p.korean, args...)}
}

var (
	errNotACommand  = problem{"this preview takes slash commands only: type / to see them", "미리보기에서는 명령어만 쓸 수 있어요. /를 입력해 보세요."}
	errNoSuchName   = problem{"there is no command %s: type / to see them", "%s 명령어는 없어요. /를 입력해 보세요."}
	errTakesNothing = problem{"%s takes nothing after it", "%s 뒤에는 아무것도 쓰지 않아요."}
	errForModerator = problem{"%s is for a server's moderator: play as %s, in # recess", "%s 명령어는 서버 관리자용이에요. # recess에서 %s 님으로 해 보세요."}
	errNeedsOption  = problem{"%s needs its %s after it", "%s 뒤에 %s 값이 필요해요."}
	errNoSuchUser   = problem{"nobody here is called %s: try %s", "%s 님은 여기에 없어요. %s 중에서 고르세요."}
	errTooLong      = problem{"%s takes at most %d characters", "%s에는 %d자까지만 쓸 수 있어요."}
	errMessageGone  = problem{"that message is gone", "삭제된 메시지예요."}
	errNoResponse   = problem{fakediscord.ErrNoResponse.Error(), "앱이 응답하지 않았어요."}
)

// explain words err for a reader. What the page itself could never send stays in English.
func explain(err error, locale string) string {
	if errors.Is(err, fakediscord.ErrNoResponse) {
		err = errNoResponse
	}
	if p, known := errors.AsType[problem](err); known && locale == "ko" {
		return p.korean
	}
	return err.Error()
}

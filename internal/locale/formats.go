package locale

// Dates, lengths of time and lists.
var (
	Months        = text("Months")
	Date          = text("Date", "day", "month")
	Seconds       = Count{"Seconds"}
	Minutes       = Count{"Minutes"}
	Hours         = Count{"Hours"}
	Days          = Count{"Days"}
	MinutesButton = Count{"MinutesButton"}
	HoursButton   = Count{"HoursButton"}
	DaysButton    = Count{"DaysButton"}
	ListNext      = text("ListNext", "list", "next")
	ListOr        = text("ListOr", "list", "last")
)

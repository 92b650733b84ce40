package locale

// The race.
var (
	RaceTitle           = text("RaceTitle")
	RaceRules           = text("RaceRules")
	RoundNumber         = text("RoundNumber", "round")
	RaceEnds            = text("RaceEnds", "when")
	StartedBy           = text("StartedBy", "player")
	Innings             = Count{"Innings"}
	RacedAlone          = text("RacedAlone")
	NobodyFoundIt       = text("NobodyFoundIt")
	PointsRule          = text("PointsRule")
	EveningTitle        = text("EveningTitle")
	FoundInRace         = text("FoundInRace", "inning", "time")
	OutOfInnings        = text("OutOfInnings")
	RaceIsOver          = text("RaceIsOver", "link")
	NextRoundAt         = text("NextRoundAt", "link")
	AsksToFinish        = text("AsksToFinish")
	NotDoneYet          = text("NotDoneYet", "racers")
	FinishButton        = text("FinishButton")
	ConfirmFinishButton = text("ConfirmFinishButton")
	NextRoundButton     = text("NextRoundButton")
)

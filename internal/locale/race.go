package locale

// The race.
var (
	RaceTitle           = text("RaceTitle")
	RaceRules           = text("RaceRules", "button")
	RacersDone          = text("RacersDone", "done", "racers")
	RoundNumber         = text("RoundNumber", "round")
	RoundOf             = text("RoundOf", "round", "rounds")
	Points              = Count{"Points"}
	Champion            = text("Champion", "player", "points")
	RaceEnds            = text("RaceEnds", "when")
	StartedBy           = text("StartedBy", "player")
	Innings             = Count{"Innings"}
	RacedAlone          = text("RacedAlone")
	NobodyFoundIt       = text("NobodyFoundIt")
	NobodyLeftFoundIt   = text("NobodyLeftFoundIt")
	Withdrawn           = text("Withdrawn")
	PointsByInnings     = text("PointsByInnings")
	TimeBrokeTie        = text("TimeBrokeTie")
	TotalTimeBrokeTie   = text("TotalTimeBrokeTie")
	EveningTitle        = text("EveningTitle")
	FinalPoints         = text("FinalPoints")
	FoundInRace         = text("FoundInRace", "inning", "time")
	OutOfInnings        = text("OutOfInnings", "button")
	RaceIsOver          = text("RaceIsOver", "link")
	PlaceInRound        = text("PlaceInRound", "place", "racers")
	NoPlaceInRound      = text("NoPlaceInRound")
	PlaceInEvening      = text("PlaceInEvening", "place", "points")
	NextRoundAt         = text("NextRoundAt", "link")
	AsksToFinish        = text("AsksToFinish")
	NotDoneYet          = text("NotDoneYet", "racers")
	FinishButton        = text("FinishButton")
	ConfirmFinishButton = text("ConfirmFinishButton")
	NextRoundButton     = text("NextRoundButton")
	OwnPlaceButton      = text("OwnPlaceButton")
	OpenEndedButton     = text("OpenEndedButton")
	RoundsButton        = Count{"RoundsButton"}
)

package logistic

import (
	"math"
)

// Objective is the value that training minimises for each class.
func (m *Model) Objective(rows []Row, c float64) []float64 {
	objective := make([]float64, m.Weights.Cols)
	for f := range m.Weights.Rows {
		for class, w := range m.Weights.Row(f) {
			objective[class] += float64(w) * float64(w) / 2
		}
	}
	scores := make([]float32, m.Weights.Stride)
	for i := range rows {
		m.score(scores, &rows[i], firstClasses(len(objective)))
		for class := range members(firstClasses(len(objective)) &^ rows[i].Impossible) {
			against := float64(scores[class] * (1 - 2*rows[i].label(class)))
			objective[class] += c * (max(against, 0) + math.Log1p(math.Exp(-math.Abs(against))))
		}
	}
	return objective
}

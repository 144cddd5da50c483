package main

import (
	"bytes"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Plot draws F by pass, as SVG, for runs that are given as "legend=folder".
func (r Results) Plot(runs []string) ([]byte, error) {
	p := plot.New()
	p.X.Label.Text, p.Y.Label.Text = "pass", "F"
	p.X.Tick.Marker = plot.TickerFunc(wholeNumbers)
	p.Add(plotter.NewGrid())
	legend := plot.NewLegend()
	for i, named := range runs {
		name, folder, _ := strings.Cut(named, "=")
		run, err := r.Run(folder)
		if err != nil {
			return nil, err
		}
		var curve plotter.XYs
		for _, pass := range run {
			curve = append(curve, plotter.XY{X: float64(pass.Number), Y: pass.F})
		}
		line, points, err := plotter.NewLinePoints(curve)
		if err != nil {
			return nil, err
		}
		line.Color, points.Color, points.Shape = plotutil.DarkColors[i], plotutil.DarkColors[i], plotutil.Shape(i)
		p.Add(line, points)
		legend.Add(name, line, points)
	}
	// The legend stands beside the curves, where it can hide none of them.
	svg := vgsvg.New(18*vg.Centimeter, 9*vg.Centimeter)
	canvas := draw.New(svg)
	canvas.FillPolygon(p.BackgroundColor, []vg.Point{canvas.Min, {X: canvas.Max.X}, canvas.Max, {Y: canvas.Max.Y}})
	p.Draw(draw.Crop(canvas, 0, -3*vg.Centimeter, 0, -2*vg.Millimeter))
	legend.Top, legend.Padding = true, vg.Millimeter
	legend.Draw(draw.Crop(canvas, 0, -2*vg.Millimeter, 0, -2*vg.Millimeter))
	var buf bytes.Buffer
	_, err := svg.WriteTo(&buf)
	return buf.Bytes(), err
}

func wholeNumbers(low, high float64) (ticks []plot.Tick) {
	for n := int(low); n <= int(high); n++ {
		ticks = append(ticks, plot.Tick{Value: float64(n), Label: strconv.Itoa(n)})
	}
	return ticks
}

package brush

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"tilewright/world/field"
	"tilewright/world/tile"
)

// brushJSON is the stored form of a saved brush.
type brushJSON struct {
	stampJSON `json:",embed"`
	Layers    []layerJSON `json:"layers,omitempty"`
	// Odd has 1 if the stamp was taken from an odd column, and then 1 if from an odd row. On a staggered grid that
	// decides its shape.
	Odd     [2]int          `json:"odd,omitzero"`
	Turn    int             `json:"turn,omitzero"`
	Terrain string          `json:"terrain,omitzero"`
	Prefab  string          `json:"prefab,omitzero"`
	Mode    string          `json:"mode,omitzero"`
	Weights map[int]float64 `json:"weights,omitempty"`
	Density int             `json:"density"`
	Size    int             `json:"size"`
	Round   bool            `json:"round,omitzero"`
}

type layerJSON struct {
	Name      string `json:"name"`
	Index     int    `json:"index"`
	stampJSON `json:",embed"`
}

type stampJSON struct {
	Tiles []string `json:"tiles,omitempty"`
	Turns []string `json:"turns,omitempty"`
}

func writeStamp(stamp tile.Stamp) (w stampJSON) {
	turned := slices.ContainsFunc(stamp.Cells, func(cell tile.Cell) bool { return cell.Turn() != tile.AsDrawn })
	for row := range slices.Chunk(stamp.Cells, stamp.Size.X) {
		w.Tiles = append(w.Tiles, tile.Tiles.Text(row))
		if turned {
			w.Turns = append(w.Turns, tile.Turns.Text(row))
		}
	}
	return w
}

// read parses a stamp. It is cut or padded to a size, unless that is zero, and may hold no more than most cells.
func (w stampJSON) read(size image.Point, most int) (stamp tile.Stamp, err error) {
	tiles, err := tile.Tiles.Parse(w.Tiles)
	if err != nil {
		return stamp, err
	}
	turns, err := tile.Turns.Parse(w.Turns)
	if size == (image.Point{}) {
		size = tiles.Size()
	}
	if err != nil {
		return stamp, err
	} else if size.X*size.Y > most || size.X*size.Y == 0 {
		return stamp, fmt.Errorf("a stamp holds from 1 to %d cells", maxStampCells)
	}
	stamp = tiles.Cut(image.Rectangle{Max: size})
	for i, turn := range turns.Cut(image.Rectangle{Max: size}).Cells {
		stamp.Cells[i] = tile.Of(stamp.Cells[i].Tile(), tile.Turn(max(turn.Tile(), 0)))
	}
	return stamp, nil
}

// Kind implements field.Custom.
func (*BrushSlots) Kind() field.Kind { return field.RowsKind }

// Encode implements field.Custom.
func (s *BrushSlots) Encode(c field.Context) field.Value {
	var rows []string
	for i, saved := range s.slots {
		if saved == nil {
			continue
		}
		w := brushJSON{
			Odd: [2]int{saved.picked.corner.X & 1, saved.picked.corner.Y & 1}, Turn: int(saved.Turn), Terrain: saved.Terrain,
			Weights: saved.weights, Density: saved.density, Size: saved.size, Round: saved.round,
		}
		if saved.Prefab != "" {
			w.Prefab = c.Relative(saved.Prefab)
		}
		if saved.Mode != Plain {
			w.Mode = saved.Mode.String()
		}
		for _, layer := range saved.picked.layers {
			w.Layers = append(w.Layers, layerJSON{layer.ref.Name, layer.ref.Index, writeStamp(layer.Stamp)})
		}
		if w.Layers == nil {
			w.stampJSON = writeStamp(saved.picked.Stamp)
		}
		text, _ := json.Marshal(w, json.Deterministic(true), jsontext.AllowInvalidUTF8(true)) // Its weights were checked.
		rows = append(rows, fmt.Sprintf("%d %s", i+1, text))
	}
	return field.TextsOf(rows)
}

// Decode implements field.Custom.
func (s *BrushSlots) Decode(v field.Value, c field.Context) error {
	rows, err := v.AsRows()
	for i, row := range rows {
		if row = strings.TrimSpace(row); row == "" {
			continue
		}
		slot, _ := strconv.Atoi(row[:1]) // What is no number reads as 0.
		saved, err := readSaved(row[1:], c)
		if slot == 0 {
			err = errors.New("it does not start with a key from 1 to 9")
		}
		if err != nil {
			return v.Row(i).Errorf("line %d: %w", i+1, err)
		}
		s.slots[slot-1] = saved
	}
	return err
}

func readSaved(text string, c field.Context) (saved *Saved, err error) {
	w := brushJSON{Density: defaultDensity, Size: 1, Mode: Plain.String()}
	if json.Unmarshal([]byte(text), &w, json.MatchCaseInsensitiveNames(true)) != nil {
		return nil, fmt.Errorf(`%.40q is not a brush such as {"tiles": ["01", "23"]}`, strings.TrimSpace(text))
	}
	mode := slices.IndexFunc(Plain.Options(), func(name string) bool { return field.SameName(name, w.Mode) })
	if mode < 0 {
		return nil, field.Unknown("mode", w.Mode, Plain.Options())
	}
	saved = &Saved{
		Turn: tile.Turn(w.Turn & (tile.TurnCount - 1)), Terrain: w.Terrain, Mode: Mode(mode), weights: w.Weights,
		density: min(max(w.Density, 1), 100), size: min(max(w.Size, 1), MaxSize), round: w.Round,
	}
	for number, weight := range w.Weights {
		w.Weights[number] = min(max(weight, 0), MaxWeight)
	}
	picked := &saved.picked
	picked.corner = image.Pt(w.Odd[0]&1, w.Odd[1]&1)
	for i := 0; i < len(w.Layers) && err == nil; i++ {
		picked.Stamp, err = w.Layers[i].read(picked.Size, maxStampCells/len(w.Layers))
		picked.layers = append(picked.layers, layerStamp{LayerRef{w.Layers[i].Name, w.Layers[i].Index}, picked.Stamp})
	}
	if picked.layers == nil {
		picked.Stamp, err = w.read(image.Point{}, maxStampCells)
	} else if err == nil {
		picked.Stamp = flattened(picked.each())
	}
	if err == nil && firstTile(picked.Stamp) == tile.None {
		err = errors.New("the brush has no tiles")
	}
	if err == nil && w.Prefab != "" {
		saved.Prefab, err = c.Resolve(w.Prefab)
	}
	return saved, err
}

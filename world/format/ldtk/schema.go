package ldtk

import (
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"tilewright/world/disk"
	"tilewright/world/field"
)

// source is one of a project's files.
type source struct {
	path string
	text []byte
}

// rawRange is the byte range of a JSON value that is decoded only if it is needed.
type rawRange struct{ from, to int64 }

// UnmarshalJSONFrom notes the value's range, and decodes nothing.
func (r *rawRange) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	value, err := decoder.ReadValue()
	*r = rawRange{decoder.InputOffset() - int64(len(value)), decoder.InputOffset()}
	return err
}

func decode[T any](file source, part rawRange, into *T) error {
	err := json.Unmarshal(file.text[part.from:part.to], into, jsontext.AllowDuplicateNames(true))
	if meaning, ok := errors.AsType[*json.SemanticError](err); ok {
		meaning.ByteOffset += part.from
	}
	return disk.Locate(file.path, file.text, err)
}

func (s source) whole() rawRange { return rawRange{0, int64(len(s.text))} }

type projectData struct {
	worldData
	Color       color       `json:"bgColor"`
	NextUID     int         `json:"nextUid"`
	DefaultGrid int         `json:"defaultGridSize"`
	Worlds      []worldData `json:"worlds"`
	Defs        struct {
		Layers        []layerDef   `json:"layers"`
		Entities      []entityDef  `json:"entities"`
		Tilesets      []tilesetDef `json:"tilesets"`
		Enums         []enumDef    `json:"enums"`
		ExternalEnums []enumDef    `json:"externalEnums"`
	} `json:"defs"`
}

type worldData struct {
	Name   string      `json:"identifier"`
	Layout string      `json:"worldLayout"`
	Levels []levelData `json:"levels"`
}

type levelData struct {
	Name     string      `json:"identifier"`
	IID      string      `json:"iid"`
	X        int         `json:"worldX"`
	Y        int         `json:"worldY"`
	Depth    int         `json:"worldDepth"`
	Width    int32       `json:"pxWid"`
	Height   int32       `json:"pxHei"`
	Color    color       `json:"__bgColor"`
	Image    string      `json:"bgRelPath"`
	ImageFit string      `json:"bgPos"`
	External string      `json:"externalRelPath"`
	Fields   []fieldData `json:"fieldInstances"`
	Layers   []rawRange  `json:"layerInstances"`
	ImageAt  *struct {
		Crop    [4]float64 `json:"cropRect"`
		Scale   [2]float64 `json:"scale"`
		TopLeft [2]float64 `json:"topLeftPx"`
	} `json:"__bgPos"`
}

type layerDef struct {
	UID         int     `json:"uid"`
	Tileset     *int    `json:"tilesetDefUid"`
	AutoTileset *int    `json:"autoTilesetDefUid"`
	ParallaxX   float64 `json:"parallaxFactorX"`
	ParallaxY   float64 `json:"parallaxFactorY"`
	Scales      bool    `json:"parallaxScaling"`
	PivotX      float64 `json:"tilePivotX"`
	PivotY      float64 `json:"tilePivotY"`
	Values      []struct {
		// Value is 0 in files from before values could be reordered.
		Value int    `json:"value"`
		Name  string `json:"identifier"`
		Color color  `json:"color"`
		Group int    `json:"groupUid"`
	} `json:"intGridValues"`
	Groups   []ruleGroupDef `json:"autoRuleGroups"`
	Source   *int           `json:"autoSourceLayerDefUid"`
	KilledBy *int           `json:"autoTilesKilledByOtherLayerUid"`
	Biome    *int           `json:"biomeFieldUid"`
}

type ruleGroupDef struct {
	UID      int      `json:"uid"`
	Name     string   `json:"name"`
	Active   *bool    `json:"active"`
	Optional bool     `json:"isOptional"`
	Biomes   []string `json:"requiredBiomeValues"`
	// BiomeMode is 0 if any of the biomes will do, and 1 if all are needed.
	BiomeMode int       `json:"biomeRequirementMode"`
	Rules     []ruleDef `json:"rules"`
}

type ruleDef struct {
	UID     int     `json:"uid"`
	Active  *bool   `json:"active"`
	Size    int     `json:"size"`
	Pattern []int   `json:"pattern"`
	Picks   [][]int `json:"tileRectsIds"`
	// OldTiles are from before LDtk 1.5: one stamp, or else a pick each.
	OldTiles []int    `json:"tileIds"`
	Mode     string   `json:"tileMode"`
	Alpha    *float64 `json:"alpha"`
	Chance   *float64 `json:"chance"`
	Break    bool     `json:"breakOnMatch"`
	FlipX    bool     `json:"flipX"`
	FlipY    bool     `json:"flipY"`
	EveryX   int      `json:"xModulo"`
	EveryY   int      `json:"yModulo"`
	FromX    int      `json:"xOffset"`
	FromY    int      `json:"yOffset"`
	Checker  string   `json:"checker"`
	OffsetX  int      `json:"tileXOffset"`
	OffsetY  int      `json:"tileYOffset"`
	LeastX   int      `json:"tileRandomXMin"`
	MostX    int      `json:"tileRandomXMax"`
	LeastY   int      `json:"tileRandomYMin"`
	MostY    int      `json:"tileRandomYMax"`
	PivotX   float64  `json:"pivotX"`
	PivotY   float64  `json:"pivotY"`
	Outside  *int     `json:"outOfBoundsValue"`
	Noisy    bool     `json:"perlinActive"`
	Seed     float64  `json:"perlinSeed"`
	Scale    float64  `json:"perlinScale"`
	Octaves  float64  `json:"perlinOctaves"`
}

type layerData struct {
	Name     string       `json:"__identifier"`
	Kind     string       `json:"__type"`
	Def      int          `json:"layerDefUid"`
	Columns  int          `json:"__cWid"`
	Rows     int          `json:"__cHei"`
	Grid     int          `json:"__gridSize"`
	Opacity  *float64     `json:"__opacity"`
	Visible  *bool        `json:"visible"`
	OffsetX  int32        `json:"__pxTotalOffsetX"`
	OffsetY  int32        `json:"__pxTotalOffsetY"`
	Tileset  *int         `json:"__tilesetDefUid"`
	Tiles    []tileData   `json:"gridTiles"`
	Auto     []tileData   `json:"autoLayerTiles"`
	Entities []entityData `json:"entityInstances"`
	Values   []int32      `json:"intGridCsv"`
	Seed     int          `json:"seed"`
	// Chosen are the optional groups of rules that are on.
	Chosen []int `json:"optionalRules"`
	// OldValues count from 0.
	OldValues []struct {
		Cell  int   `json:"coordId"`
		Value int32 `json:"v"`
	} `json:"intGrid"`
}

type tileData struct {
	At    [2]int32 `json:"px"`
	From  [2]int32 `json:"src"`
	Flips uint8    `json:"f"`
	Alpha *float64 `json:"a"`
}

// listedTileData is a tile with where it came from: a rule and a cell's index or, if it was placed by hand, the index alone.
type listedTileData struct {
	tileData
	Origin []int `json:"d"`
}

type enumDef struct {
	Name   string `json:"identifier"`
	Values []struct {
		Name string `json:"id"`
	} `json:"values"`
}

type tilesetDef struct {
	UID     int    `json:"uid"`
	Name    string `json:"identifier"`
	Image   string `json:"relPath"`
	Width   int32  `json:"pxWid"`
	Height  int32  `json:"pxHei"`
	Grid    int    `json:"tileGridSize"`
	Spacing int    `json:"spacing"`
	Padding int    `json:"padding"`
	Tags    []struct {
		Name  string `json:"enumValueId"`
		Tiles []int  `json:"tileIds"`
	} `json:"enumTags"`
	Data []struct {
		Tile int    `json:"tileId"`
		Text string `json:"data"`
	} `json:"customData"`
}

type entityDef struct {
	Name    string           `json:"identifier"`
	Most    int              `json:"maxCount"`
	Scope   string           `json:"limitScope"`
	Tile    *tileRect        `json:"tileRect"`
	Fields  []jsontext.Value `json:"fieldDefs"`
	UID     int              `json:"uid"`
	Width   int32            `json:"width"`
	Height  int32            `json:"height"`
	PivotX  float64          `json:"pivotX"`
	PivotY  float64          `json:"pivotY"`
	Color   color            `json:"color"`
	Shape   string           `json:"renderMode"`
	Fit     string           `json:"tileRenderMode"`
	Opacity *float64         `json:"tileOpacity"`
	// Borders are top, right, bottom and left.
	Borders []int `json:"nineSliceBorders"`
}

type entityData struct {
	Name   string      `json:"__identifier"`
	IID    string      `json:"iid"`
	Def    int         `json:"defUid"`
	At     [2]int32    `json:"px"`
	Pivot  *[2]float64 `json:"__pivot"`
	Width  int32       `json:"width"`
	Height int32       `json:"height"`
	Color  color       `json:"__smartColor"`
	Tags   []string    `json:"__tags"`
	Tile   *tileRect   `json:"__tile"`
	Fields []fieldData `json:"fieldInstances"`
}

type tileRect struct {
	Tileset int `json:"tilesetUid"`
	X       int `json:"x"`
	Y       int `json:"y"`
	Width   int `json:"w"`
	Height  int `json:"h"`
	// Old has X, Y, Width and Height in files from before LDtk 1.0.
	Old *[4]int `json:"srcRect"`
}

type fieldData struct {
	Name  string         `json:"__identifier"`
	Type  string         `json:"__type"`
	Def   int            `json:"defUid"`
	Value jsontext.Value `json:"__value"`
	// Edited is what LDtk's editor holds, with null where the default applies.
	Edited []jsontext.Value `json:"realEditorValues"`
}

// color is transparent if the file gives none.
type color field.Color

// UnmarshalJSONFrom reads #RRGGBB or, as early versions wrote it, a number.
func (c *color) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	value, err := decoder.ReadValue()
	if err != nil || value.Kind() == 'n' {
		return err
	}
	var text string
	if number := uint32(0); json.Unmarshal(value, &number) == nil {
		text = fmt.Sprintf("#%06X", number)
	} else if json.Unmarshal(value, &text) != nil {
		return errors.New("needs a color such as #40465B")
	}
	parsed, err := field.ParseColor(text)
	*c = color(parsed)
	return err
}

func (c color) value() field.Value { return field.TextOf(field.Color(c).String()) }

// valueOr returns a value that older files leave out, or a default if it is nil.
func valueOr[T any](value *T, otherwise T) T {
	if value == nil {
		return otherwise
	}
	return *value
}

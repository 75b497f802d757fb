package merge

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tilewright/world/field"
	"tilewright/world/format/tiled"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// listForm turns a list whose items stand alone into an object with a member for each, and back. Other lists, such as the
// points of a polygon, are one whole.
type listForm struct {
	split func(field.Value) (field.Value, bool)
	join  func(field.Value) field.Value
}

var (
	rowsByCell = keyedRows(regexp.MustCompile(`^\s*(-?[\d.]+[\s,]+-?[\d.]+)`))
	rowsByName = keyedRows(regexp.MustCompile(`^\s*(.*?)\s*(?:[:=]|\s\d+$|$)`))
	properties = &listForm{func(v field.Value) (field.Value, bool) { return splitProperties(v.Items, ""), true }, joinRows}
	keptCells  = &listForm{splitRuns, joinRows}
	tileSet    = &listForm{splitTiles, func(v field.Value) field.Value { return field.TextOf(tile.ListOf(numbersOf(v.Keys)).String()) }}
	elements   = &listForm{tiled.SplitElement, tiled.JoinElement}
	records    = &listForm{splitRecords, func(v field.Value) field.Value { return field.ListOf(v.Items...) }}
)

// rowForms has the form of each field whose rows stand alone, by its component and name.
var rowForms = map[string]*listForm{
	"Tilemap.Pins": rowsByCell, "Tilemap.Stacks": rowsByCell, "Tilemap.Heights": rowsByCell, "CellValues.Cells": rowsByCell,
	"Conveyor.Belts": rowsByCell, "Conveyor.Items": rowsByCell, "Conveyor.Filters": rowsByCell,
	"Conveyor.ItemImages": rowsByName, "Inventory.Items": rowsByName, "Sprite.Clips": rowsByName,
	"Properties.Rows": properties, "MapProperties.Rows": properties,
	"Rules.Kept": keptCells, "Tilemap.TileNames": keyedRows(regexp.MustCompile(`^(\d+)`)),
}

// listForm returns the form of a value at a place, or nil.
func (p place) listForm(v field.Value) *listForm {
	if v.Shape == field.ListShape && !slices.ContainsFunc(v.Items, func(item field.Value) bool { return item.Shape != field.ObjectShape }) && len(v.Items) > 0 {
		return records
	}
	if p.listed || len(p.path) < 3 || p.path[0] != "components" {
		return nil
	}
	t, err := scene.TypeNamed(p.path[1])
	switch {
	case err != nil || t.Field(p.path[2]) == nil:
		return nil
	case t == tiled.Type:
		return elements
	case t.Field(p.path[2]).Kind == field.TileListKind && p.path[2] != "AutoTiles": // Each range of Auto Tiles is one autotile.
		return tileSet
	case v.Shape != field.ListShape:
		return nil
	}
	return rowForms[p.path[1]+"."+p.path[2]]
}

// adder returns a function that adds members to an object, and numbers a key that has been used before.
func adder(object *field.Value) func(string, field.Value) {
	uses := map[string]int{}
	return func(key string, value field.Value) {
		uses[key]++
		if uses[key] > 1 {
			key = fmt.Sprintf("%s (%d)", key, uses[key])
		}
		object.Add(key, value)
	}
}

// keyedRows is the form of rows whose key is the first group of a pattern.
func keyedRows(key *regexp.Regexp) *listForm {
	return &listForm{func(rows field.Value) (field.Value, bool) {
		object := field.Object()
		add := adder(&object)
		for _, row := range rows.Items {
			found := key.FindStringSubmatch(row.Text)
			if found == nil {
				return object, false
			}
			add(found[1], row)
		}
		return object, true
	}, joinRows}
}

// joinRows lists the rows in an object, at any depth.
func joinRows(v field.Value) field.Value {
	if v.Shape == field.TextShape {
		return field.ListOf(v)
	}
	rows := field.ListOf()
	for _, item := range v.Items {
		rows.Items = append(rows.Items, joinRows(item).Items...)
	}
	return rows
}

var propertyRow = regexp.MustCompile(`^\s*("(?:[^"\\]|\\.)*"|[^:]*):? ?(\w*)`)

// splitProperties makes an object of the properties at one indent. A class is an object too, whose own row has the key "".
// Any other property is the list of its rows.
func splitProperties(rows []field.Value, indent string) field.Value {
	object := field.Object()
	add := adder(&object)
	for len(rows) > 0 {
		count := 1
		for count < len(rows) && strings.HasPrefix(rows[count].Text, indent+" ") {
			count++
		}
		parts, property := propertyRow.FindStringSubmatch(rows[0].Text), field.ListOf(rows[:count]...)
		if parts[2] == "class" {
			property = field.Object().With("", rows[0]).WithMissing(splitProperties(rows[1:count], indent+"  "))
		}
		add(parts[1], property)
		rows = rows[count:]
	}
	return object
}

// splitRuns gives a row of its own to each cell of rows such as "3,7 5", which is five cells from column 3 of row 7.
func splitRuns(rows field.Value) (field.Value, bool) {
	object := field.Object()
	for _, row := range rows.Items {
		x, y, count := 0, 0, 1
		if n, _ := fmt.Sscanf(row.Text, "%d,%d %d", &x, &y, &count); n < 2 {
			return object, false
		}
		for i := range count {
			cell := fmt.Sprintf("%d,%d", x+i, y)
			object.Add(cell, field.TextOf(cell+" 1"))
		}
	}
	return object, true
}

func splitTiles(v field.Value) (field.Value, bool) {
	list, err := tile.ParseList(v.Text)
	object := field.Object()
	for _, number := range slices.Compact(slices.Sorted(list.All())) {
		object.Add(strconv.Itoa(number), field.TextOf("listed"))
	}
	return object, err == nil
}

func numbersOf(texts []string) (numbers []int) {
	for _, text := range texts {
		number, _ := strconv.Atoi(text) // splitTiles wrote it.
		numbers = append(numbers, number)
	}
	slices.Sort(numbers)
	return numbers
}

// recordKeys are the members that may identify an object in a list. The first one that it has counts.
var recordKeys = []string{"id", "name", "part", "tile"}

// splitRecords keys a list of objects, such as rules or terrains, by their ids or names.
func splitRecords(list field.Value) (field.Value, bool) {
	object := field.Object()
	add := adder(&object)
	for _, item := range list.Items {
		folded, key := item.FoldKeys(recordKeys), ""
		for _, name := range recordKeys {
			text, _ := folded.Get(name).AsText() // A member of another shape is no key.
			key = cmp.Or(key, text)
		}
		if key == "" {
			return object, false
		}
		add(key, item)
	}
	return object, true
}

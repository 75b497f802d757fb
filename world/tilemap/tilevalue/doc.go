// Package tilevalue reads and writes the named values that tiles and cells can have, such as {"damage": 5}. A Map holds
// the values of one tile or cell, and Rows holds those of a layer's cells.
package tilevalue

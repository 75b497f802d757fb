package ldtk

// These are what LDtk 1.5 writes for a new thing of each kind, with its members in the same order.
const (
	blankLevel = `{"identifier": "", "iid": "", "uid": 0, "worldX": -1, "worldY": -1, "worldDepth": 0, "pxWid": 256, "pxHei": 256,
		"__bgColor": "#696A79", "bgColor": null, "useAutoIdentifier": false, "bgRelPath": null, "bgPos": null, "bgPivotX": 0.5,
		"bgPivotY": 0.5, "__smartColor": "#ADADB5", "__bgPos": null, "externalRelPath": null, "fieldInstances": [],
		"layerInstances": [], "__neighbours": []}`

	blankLayer = `{"__identifier": "", "__type": "", "__cWid": 1, "__cHei": 1, "__gridSize": 16, "__opacity": 1, "__pxTotalOffsetX": 0,
		"__pxTotalOffsetY": 0, "__tilesetDefUid": null, "__tilesetRelPath": null, "iid": "", "levelId": 0, "layerDefUid": 0,
		"pxOffsetX": 0, "pxOffsetY": 0, "visible": true, "optionalRules": [], "intGridCsv": [], "autoLayerTiles": [], "seed": 0,
		"overrideTilesetUid": null, "gridTiles": [], "entityInstances": []}`

	blankEntity = `{"__identifier": "", "__grid": [0, 0], "__pivot": [0, 0], "__tags": [], "__tile": null, "__smartColor": "#94D9B3",
		"iid": "", "width": 16, "height": 16, "defUid": 0, "px": [0, 0], "fieldInstances": [], "__worldX": null, "__worldY": null}`

	blankField = `{"__identifier": "", "__type": "", "__value": null, "__tile": null, "defUid": 0, "realEditorValues": []}`

	blankLayerDef = `{"__type": "", "identifier": "", "type": "", "uid": 0, "doc": null, "uiColor": null, "gridSize": 16,
		"guideGridWid": 0, "guideGridHei": 0, "displayOpacity": 1, "inactiveOpacity": 1, "hideInList": false,
		"hideFieldsWhenInactive": true, "canSelectWhenInactive": true, "renderInWorldView": true, "pxOffsetX": 0, "pxOffsetY": 0,
		"parallaxFactorX": 0, "parallaxFactorY": 0, "parallaxScaling": true, "requiredTags": [], "excludedTags": [],
		"autoTilesKilledByOtherLayerUid": null, "uiFilterTags": [], "useAsyncRender": false, "intGridValues": [],
		"intGridValuesGroups": [], "autoRuleGroups": [], "autoSourceLayerDefUid": null, "tilesetDefUid": null, "tilePivotX": 0,
		"tilePivotY": 0, "biomeFieldUid": null}`

	blankValueDef = `{"value": 1, "identifier": null, "color": "#000000", "tile": null, "groupUid": 0}`

	blankRuleGroup = `{"uid": 0, "name": "", "color": null, "icon": null, "active": true, "isOptional": false, "rules": [],
		"usesWizard": false, "requiredBiomeValues": [], "biomeRequirementMode": 0}`

	blankRule = `{"uid": 0, "active": true, "size": 1, "tileRectsIds": [], "alpha": 1, "chance": 1, "breakOnMatch": true,
		"pattern": [0], "flipX": false, "flipY": false, "xModulo": 1, "yModulo": 1, "xOffset": 0, "yOffset": 0, "tileXOffset": 0,
		"tileYOffset": 0, "tileRandomXMin": 0, "tileRandomXMax": 0, "tileRandomYMin": 0, "tileRandomYMax": 0, "checker": "None",
		"tileMode": "Single", "pivotX": 0, "pivotY": 0, "outOfBoundsValue": null, "invalidated": false, "perlinActive": false,
		"perlinSeed": 0, "perlinScale": 0.2, "perlinOctaves": 2}`

	blankTilesetDef = `{"__cWid": 1, "__cHei": 1, "identifier": "", "uid": 0, "relPath": null, "embedAtlas": null, "pxWid": 16,
		"pxHei": 16, "tileGridSize": 16, "spacing": 0, "padding": 0, "tags": [], "tagsSourceEnumUid": null, "enumTags": [],
		"customData": [], "savedSelections": [], "cachedPixelData": null}`

	blankEntityDef = `{"identifier": "", "uid": 0, "tags": [], "exportToToc": false, "allowOutOfBounds": false, "doc": null,
		"width": 16, "height": 16, "resizableX": false, "resizableY": false, "minWidth": null, "maxWidth": null, "minHeight": null,
		"maxHeight": null, "keepAspectRatio": false, "tileOpacity": 1, "fillOpacity": 1, "lineOpacity": 1, "hollow": false,
		"color": "#94D9B3", "renderMode": "Rectangle", "showName": true, "tilesetId": null, "tileRenderMode": "FitInside",
		"tileRect": null, "uiTileRect": null, "nineSliceBorders": [], "maxCount": 0, "limitScope": "PerLevel",
		"limitBehavior": "PreventAdding", "pivotX": 0, "pivotY": 0, "fieldDefs": []}`

	blankFieldDef = `{"identifier": "", "doc": null, "__type": "", "uid": 0, "type": "", "isArray": false, "canBeNull": false,
		"arrayMinLength": null, "arrayMaxLength": null, "editorDisplayMode": "Hidden", "editorDisplayScale": 1,
		"editorDisplayPos": "Above", "editorLinkStyle": "StraightArrow", "editorDisplayColor": null, "editorAlwaysShow": false,
		"editorShowInWorld": true, "editorCutLongValues": true, "editorTextSuffix": null, "editorTextPrefix": null,
		"useForSmartColor": false, "exportToToc": false, "searchable": false, "min": null, "max": null, "regex": null,
		"acceptFileTypes": null, "defaultOverride": null, "textLanguageMode": null, "symmetricalRef": false, "autoChainRef": false,
		"allowOutOfLevelRef": true, "allowedRefs": "Any", "allowedRefsEntityUid": null, "allowedRefTags": [], "tilesetUid": null}`

	blankEnumDef = `{"identifier": "", "uid": 0, "values": [], "iconTilesetUid": null, "externalRelPath": null,
		"externalFileChecksum": null, "tags": []}`

	blankEnumValue = `{"id": "", "tileRect": null, "color": 12470831}`
)

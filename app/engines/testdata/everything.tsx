<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="Land" tilewidth="8" tileheight="8" spacing="2" margin="1" tilecount="4" columns="2">
 <image source="land.png" width="20" height="20"/>
 <tile id="0" type="Grass" probability="0.25">
  <properties><property name="cost" type="int" value="2"/><property name="note" value="soft"/></properties>
 </tile>
 <tile id="1">
  <properties><property name="note" type="bool" value="true"/><property name="oneWay" type="bool" value="true"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0" width="8" height="2"/></objectgroup>
 </tile>
 <tile id="2"><animation><frame tileid="3" duration="250"/><frame tileid="0" duration="1000"/></animation></tile>
 <wangsets>
  <wangset name="Paths" type="corner" tile="-1">
   <wangcolor name="Dirt" color="#ff7700" tile="1" probability="0.5"/>
   <wangtile tileid="1" wangid="0,1,0,0,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>

<?xml version="1.0" encoding="UTF-8"?>
<NotepadPlus>
	<UserLang name="riftmod" udlVersion="2.1" ext="ent entx variant scene dat rt resource mission campaign biome tile prefab td terraintype att logic bindings gui editor ag difficulty material pu ess playlist">
		<Settings>
			<Global caseIgnored="no" allowFoldOfComments="yes" foldCompact="no" forcePureLC="0" decimalSeparator="0"/>
			<Prefix Keywords1="no" Keywords2="no" Keywords3="no" Keywords4="yes" Keywords5="no" Keywords6="no" Keywords7="no" Keywords8="no"/>
		</Settings>
		<KeywordLists>
			<Keywords name="Comments">00// 01 02 03/* 04*/</Keywords>
			<Keywords name="Numbers, suffix2">% ms s min h</Keywords>
			<Keywords name="Folders in code1, open">{</Keywords>
			<Keywords name="Folders in code1, close">}</Keywords>
			<Keywords name="Folders in code2, open">#ifdef #ifndef</Keywords>
			<Keywords name="Folders in code2, middle">#else</Keywords>
			<Keywords name="Folders in code2, close">#endif</Keywords>
			<Keywords name="Keywords1">id name extends abstract target remove base_blueprint base_blueprints removed_components</Keywords>
			<Keywords name="Keywords2">true false</Keywords>
			<Keywords name="Keywords3">string: int: float:</Keywords>
			<!-- As prefixes: a block's name starts with a capital. -->
			<Keywords name="Keywords4">A B C D E F G H I J K L M N O P Q R S T U V W X Y Z</Keywords>
			<Keywords name="Delimiters">00&quot; 01 02&quot; 02((EOL))</Keywords>
		</KeywordLists>
		<Styles>
			<WordsStyle name="DEFAULT" fgColor="000000" bgColor="FFFFFF" colorStyle="0" fontStyle="0" nesting="0"/>
			<WordsStyle name="COMMENTS" fgColor="5C9A5C" bgColor="FFFFFF" colorStyle="1" fontStyle="2" nesting="0"/>
			<WordsStyle name="LINE COMMENTS" fgColor="5C9A5C" bgColor="FFFFFF" colorStyle="1" fontStyle="2" nesting="0"/>
			<WordsStyle name="NUMBERS" fgColor="C8741E" bgColor="FFFFFF" colorStyle="1" fontStyle="0" nesting="0"/>
			<WordsStyle name="KEYWORDS1" fgColor="A05AC8" bgColor="FFFFFF" colorStyle="1" fontStyle="1" nesting="0"/>
			<WordsStyle name="KEYWORDS2" fgColor="C8741E" bgColor="FFFFFF" colorStyle="1" fontStyle="0" nesting="0"/>
			<WordsStyle name="KEYWORDS3" fgColor="2A9D9D" bgColor="FFFFFF" colorStyle="1" fontStyle="0" nesting="0"/>
			<WordsStyle name="KEYWORDS4" fgColor="3C82D2" bgColor="FFFFFF" colorStyle="1" fontStyle="1" nesting="0"/>
			<WordsStyle name="FOLDER IN CODE1" fgColor="808080" bgColor="FFFFFF" colorStyle="1" fontStyle="1" nesting="0"/>
			<WordsStyle name="FOLDER IN CODE2" fgColor="A05AC8" bgColor="FFFFFF" colorStyle="1" fontStyle="0" nesting="0"/>
			<WordsStyle name="DELIMITERS1" fgColor="C85050" bgColor="FFFFFF" colorStyle="1" fontStyle="0" nesting="0"/>
		</Styles>
	</UserLang>
</NotepadPlus>

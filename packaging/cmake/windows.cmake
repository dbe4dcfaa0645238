# Defines riftmod::shared.
if(TARGET riftmod::shared)
	return()
endif()

get_filename_component(_riftmod_top "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
add_library(riftmod::shared SHARED IMPORTED)
set_target_properties(riftmod::shared PROPERTIES
	IMPORTED_LOCATION "${_riftmod_top}/riftmod.dll"
	IMPORTED_IMPLIB "${_riftmod_top}/lib/libriftmod.dll.a"
	INTERFACE_INCLUDE_DIRECTORIES "${_riftmod_top}/include")
unset(_riftmod_top)

# Included by Assimp's project. Most of its build would go on reading the same standard headers again.
set(headers algorithm fstream functional iostream list map memory set sstream string unordered_map vector)
list(TRANSFORM headers REPLACE .+ "$<$<COMPILE_LANGUAGE:CXX>:<\\0$<ANGLE-R>>")
cmake_language(DEFER CALL target_precompile_headers assimp PRIVATE ${headers})
include_directories(SYSTEM /windows/include)

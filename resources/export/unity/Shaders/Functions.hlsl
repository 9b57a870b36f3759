// The same functions that Celsmith's viewport runs.

{{functions}}

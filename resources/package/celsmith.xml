<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-celsmith-look">
    <comment>Celsmith look</comment>
    <sub-class-of type="application/json"/>
    <icon name="celsmith"/>
    <glob pattern="*.look.json" weight="60"/>
  </mime-type>
</mime-info>

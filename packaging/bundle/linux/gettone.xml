<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gettone">
    <comment>Gettone campaign</comment>
    <comment xml:lang="it">Campagna di Gettone</comment>
    <icon name="gettone"/>
    <glob pattern="*.gettone"/>
    <!-- An SQLite file with our application id. -->
    <magic priority="60">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="GTTN"/>
      </match>
    </magic>
  </mime-type>
</mime-info>

<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE dblp SYSTEM "dblp.dtd">
<dblp>
<article key="j/a"><author>Author &Auml;</author><author>Author B</author>
<title>On H<sub>2</sub>O &amp; caf&eacute;s.</title><year>2001</year><journal>Water</journal>
<cite>...</cite><cite label="1">c/b</cite></article>
<www key="homepages/1"><author>Author B</author><title>Home Page</title></www>
<inproceedings key="c/b"><author>Author B</author><title>Steam.</title>
<booktitle>CVPR (1)</booktitle><year>1999</year></inproceedings>
</dblp>

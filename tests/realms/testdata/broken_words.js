// Returns each word or number of a page that is split over two lines, although
// it would fit on one. gnoweb does that to a column that a longer one squeezes.
(() => {
  const page = document.querySelector("md-renderer");
  const room = page.clientWidth - 60; // less a list's indent
  const walker = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
  const broken = [];
  while (walker.nextNode()) {
    for (const word of walker.currentNode.data.matchAll(/\d[\d,.]*\d|[A-Za-z]{2,}/g)) {
      const range = new Range();
      range.setStart(walker.currentNode, word.index);
      range.setEnd(walker.currentNode, word.index + word[0].length);
      const pieces = [...range.getClientRects()].filter((piece) => piece.width > 0);
      const isSplit = pieces.some((piece) => piece.top >= pieces[0].bottom - 2);
      if (isSplit && widthOfRun(walker.currentNode, word.index) < room) broken.push(word[0]);
    }
  }
  return broken;

  // The width of the text between the spaces either side of a place.
  function widthOfRun(node, at) {
    const range = new Range();
    range.setStart(node, node.data.slice(0, at).search(/\S*$/));
    range.setEnd(node, at + node.data.slice(at).search(/\s|$/));
    return [...range.getClientRects()].reduce((sum, piece) => sum + piece.width, 0);
  }
})();

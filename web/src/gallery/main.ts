// The script of a gallery's index and of its programs' pages. They work as plain links without it.

import { Index } from "./index";
import { carrySearch } from "./trail";

// It runs before the page is drawn, so that the search form does not push the page down as it appears.
document.documentElement.classList.add("scripted");
addEventListener("DOMContentLoaded", () => {
  if (document.getElementById("search")) void new Index().open();
  else carrySearch(document, location.search);
});

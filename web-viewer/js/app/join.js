// The script of join.html: the join code form, and links to the classrooms whose teacher token is stored.
import { getElement, makeElement, setVisible } from "../ui/widgets/dom.js";
import { startLanguage } from "./language.js";
import { getTabItem, listKeySuffixes, setTabItem } from "./storage.js";
import { TEACHER_KEY_PREFIX } from "./token-store.js";

const TYPED_CODE_KEY = "typed-code";

await startLanguage();

const codes = listKeySuffixes(TEACHER_KEY_PREFIX).sort();
setVisible(getElement("teacher-classes"), codes.length > 0);
for (const code of codes)
  getElement("teacher-classes").append(" ", makeElement("a", { href: `/r/${code}/board` }, code));

// An invalid code returns in the URL fragment. One that names no class is restored from sessionStorage.
const codeBox = /** @type {HTMLInputElement} */ (getElement("code"));
const mistypedCode = new URLSearchParams(location.hash.slice(1)).get("mistyped");
setVisible(getElement("mistyped"), mistypedCode !== null);
codeBox.value ||= mistypedCode || (getTabItem(TYPED_CODE_KEY) ?? "");
codeBox.focus();
addEventListener("submit", () => setTabItem(TYPED_CODE_KEY, codeBox.value));
if (mistypedCode !== null) codeBox.ariaInvalid = "true";
else codeBox.select();

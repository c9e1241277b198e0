"use strict";(()=>{function r(e,t){let n=e.querySelector(t);if(!n)throw new Error(`The page has no ${t}.`);return n}function i(e,t){for(let n of document.querySelectorAll(e))t(n)}function a(e,...[t]){return l(globalThis.django?.gettext?.(e)??e,t)}function l(e,t={}){return e.replace(/%\((\w+)\)s/g,(n,s)=>{let o=t[s]??n;return typeof o=="number"?u(o):o})}function g(){return globalThis.document?.documentElement.lang||"en"}function u(e,t){return e.toLocaleString(g(),t)}document.addEventListener("DOMContentLoaded",()=>{i("[data-new-race]",e=>{let t=r(e,'[name="starts_at"]'),n=Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll("_"," ");r(e,`#${t.id}_helptext`).textContent=a("In your time zone, %(zone)s. Leave it empty to start the race yourself.",{zone:n}),e.addEventListener("submit",()=>{let s=-new Date(t.value).getTimezoneOffset();r(e,'[name="utc_offset"]').value=String(s||0)})})});})();
/*! Includes @noble/hashes.
The MIT License (MIT)

Copyright (c) 2022 Paul Miller (https://paulmillr.com)

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the “Software”), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in
all copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED “AS IS”, WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN
THE SOFTWARE.
*/

"use strict";(()=>{addEventListener("online",()=>location.reload());})();

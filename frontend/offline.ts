/** The script of the offline page, which stands at the address that could not be reached. */

addEventListener("online", () => location.reload());

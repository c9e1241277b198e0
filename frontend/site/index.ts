export function mountSite(): void {}

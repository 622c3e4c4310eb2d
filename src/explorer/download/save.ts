export function save(name: string, type: string, text: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  // Some browsers start to read it only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

document.body.textContent = 'Kitty Board';

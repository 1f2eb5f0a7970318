#include <objc/message.h>

void* address_of_messenger(void) { return (void*)objc_msgSend; }

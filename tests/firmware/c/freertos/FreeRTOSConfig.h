/* Two tasks of one priority, which take turns at each tick. */
#ifndef FREERTOS_CONFIG_H
#define FREERTOS_CONFIG_H

#include "board.h"

void on_switch(void);

#define configCPU_CLOCK_HZ 16000000
#define configTICK_RATE_HZ 9973 /* often enough to strike in the deepest frame */
#define configTICK_TYPE_WIDTH_IN_BITS TICK_TYPE_WIDTH_32_BITS
#define configUSE_PREEMPTION 1
#define configUSE_TIME_SLICING 1
#define configMAX_PRIORITIES 2
#define configMINIMAL_STACK_SIZE 64
#define configSUPPORT_STATIC_ALLOCATION 1
#define configSUPPORT_DYNAMIC_ALLOCATION 0
#define configKERNEL_PROVIDED_STATIC_MEMORY 1
#define configCHECK_FOR_STACK_OVERFLOW 2
#define configUSE_IDLE_HOOK 0
#define configUSE_TICK_HOOK 1
#define configENABLE_MPU 0
#define configMAX_SYSCALL_INTERRUPT_PRIORITY 0x80
#define configCHECK_HANDLER_INSTALLATION 0 /* it reads VTOR, which a Cortex-M0 lacks */
#define INCLUDE_uxTaskGetStackHighWaterMark 1

#define configASSERT(condition) ((condition) ? (void)0 : board_fault())
#define traceTASK_SWITCHED_OUT() on_switch()

#define vPortSVCHandler SVC_Handler
#define xPortPendSVHandler PendSV_Handler
#define xPortSysTickHandler SysTick_Handler

#endif
